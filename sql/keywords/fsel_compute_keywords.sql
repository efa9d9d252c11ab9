-- The rows of `fsel_find_keywords` for the training documents, or those in the relation `source`.
CREATE MACRO main.fsel_compute_keywords(row_limit, metric, min_df, excluded, source) AS TABLE
    WITH fsel_source_rows AS MATERIALIZED (
        SELECT * FROM main.fsel_keyword_labels(source)
    ),

    fsel_source_passages AS MATERIALIZED (
        SELECT * FROM main.fsel_passages('fsel_source_rows')
    )

    SELECT k.*
    FROM main.fsel_defer_binding(source)
    CROSS JOIN main.fsel_find_keywords(
        'fsel_source_passages', 'fsel_source_rows', source IS NOT null,
        row_limit, metric, min_df, excluded
    ) AS k;
