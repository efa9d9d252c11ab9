-- The p-value and false-discovery q-value of each term in each class that holds it.
CREATE MACRO main.significance(
    metric := 'g2',
    n := 1,
    basis := 'df',
    source := null,
    min_df := 1,
    exclude := null,
    min_difference := 0
) AS TABLE
    WITH fsel_scored_pairs AS (
        SELECT s.*
        FROM main.fsel_require(coalesce(
                main.fsel_validate_scoring({{ revision }}, lower(metric), n, basis, source),
                main.fsel_validate_test_metric(lower(metric))
            ))
        CROSS JOIN
            main.fsel_score_pairs(
                [lower(metric)],
                n,
                basis,
                source,
                main.fsel_filters(min_df, exclude, min_difference)
            ) AS s
    )

    SELECT t.term, c.class, tested.score, tested.favours, tested.p_value, tested.q_value
    FROM main.fsel_test_pairs('fsel_scored_pairs', lower(metric), basis, source) AS tested
    INNER JOIN main.fsel_source_table(source, 'terms') AS t ON tested.term_id = t.term_id
    INNER JOIN main.fsel_source_table(source, 'classes') AS c ON tested.class_id = c.class_id
    ORDER BY tested.score::FLOAT DESC, t.term ASC, c.class ASC;
