-- The rows of `scores` and each `score_<metric>`, checked and sorted.
CREATE MACRO main.fsel_list_scores(
    revision, metric, threshold, basis, source, min_df, excluded, min_difference
) AS TABLE
    SELECT scored.*
    FROM main.fsel_defer_binding(source)
    CROSS JOIN
        main.fsel_require(main.fsel_validate_scoring(revision, metric, threshold, basis, source))
    CROSS JOIN
        main.fsel_score(
            metric, threshold, basis, source, main.fsel_filters(min_df, excluded, min_difference),
            null
        ) AS scored
    ORDER BY scored.class, scored.rank;
