-- The terms of `select_terms`, and how often each is selected again with one fold held out.
CREATE MACRO main.stability(
    metric := 'chi2', k := 1000, n := 1, policy := null, basis := 'df',
    min_df := 1, exclude := null, min_difference := 0, folds := 5, seed := 0
) AS TABLE
    WITH fsel_selected AS (
        SELECT s.*
        FROM main.fsel_require(coalesce(
                main.fsel_validate_scoring({{ revision }}, lower(metric), n, basis, null),
                main.fsel_validate_selection(lower(metric), policy, k, null, null),
                main.fsel_validate_count('folds', folds, 2)
            ))
        CROSS JOIN main.fsel_select_terms(
            lower(metric),
            n,
            basis,
            policy,
            null,
            main.fsel_filters(min_df, exclude, min_difference),
            k,
            null,
            null
        ) AS s
    ),

    fsel_doc_folds AS MATERIALIZED (
        SELECT * FROM main.fsel_folds(folds, seed)
    ),

    -- A macro's arguments must be constants, so the folds are spelled out as one call each.
    fsel_selected_again AS (
        SELECT * FROM query(list_aggr(list_transform(range(1, folds + 1), lambda fsel_fold: format(
                'FROM main.fsel_select_terms_without_fold(''fsel_doc_folds'', '
                || '{}, {}, {}, {}, {}, {}, {})',
                fsel_fold,
                main.fsel_literal(lower(metric)),
                n::BIGINT,
                main.fsel_literal(basis),
                main.fsel_literal(policy),
                main.fsel_literal(main.fsel_filters(min_df, exclude, min_difference)), k::BIGINT
            )), 'string_agg', ' UNION ALL '))
    )

    SELECT
        s.term, s.score, s.rank,
        count(again.rank) AS folds_selected,
        count(again.rank) / folds AS stability
    FROM fsel_selected AS s
    LEFT JOIN fsel_selected_again AS again ON s.term_id = again.term_id
    GROUP BY s.term, s.score, s.rank
    ORDER BY s.rank;
