-- Each class's best k terms among those that favour it.
CREATE MACRO main.top_terms(
    metric := 'chi2', k := 20, n := 1, basis := 'df', source := null,
    min_df := 1, exclude := null, min_difference := 0
) AS TABLE
    SELECT scored.*
    FROM main.fsel_require(coalesce(
            main.fsel_validate_scoring({{ revision }}, lower(metric), n, basis, source),
            main.fsel_validate_count('k', k, 1)
        ))
    CROSS JOIN
        main.fsel_score(
            lower(metric), n, basis, source, main.fsel_filters(min_df, exclude, min_difference), k
        ) AS scored
    ORDER BY scored.class, scored.rank;
