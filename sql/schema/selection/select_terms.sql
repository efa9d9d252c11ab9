-- The best terms over all classes: k of them (1,000 unless `share` or `fdr` says how many).
CREATE MACRO main.select_terms(
    metric := 'chi2', k := null, n := 1, policy := null, basis := 'df', source := null,
    min_df := 1, exclude := null, min_difference := 0, share := null, fdr := null
) AS TABLE
    WITH fsel_given_cube AS (
        SELECT * FROM main.fsel_cube_of_counts(source)
    )

    SELECT s.term, s.score, s.rank
    FROM main.fsel_require(coalesce(
            main.fsel_validate_scoring({{ revision }}, lower(metric), n, basis, source),
            main.fsel_validate_selection(lower(metric), policy, k, share, fdr)
        ))
    CROSS JOIN
        main.fsel_select_terms(
            lower(metric),
            n,
            basis,
            policy,
            main.fsel_given_source(source),
            main.fsel_filters(min_df, exclude, min_difference),
            coalesce(k, CASE WHEN share IS null AND fdr IS null THEN 1000 END), share, fdr
        ) AS s
    ORDER BY s.rank;
