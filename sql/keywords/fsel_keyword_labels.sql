-- The labels of the training documents, or of those in `source`, a relation with a `doc` column.
-- `is_original` is true for one of the copies of a text in a class.
CREATE MACRO main.fsel_keyword_labels(source) AS TABLE
    WITH fsel_hashed_labels AS MATERIALIZED (
        SELECT
            l.doc, l.class_id, l.is_first,
            -- Unlike hash, MD5 is the same in every DuckDB version.
            md5_number_lower(d.text) AS text_hash,
            strlen(d.text) AS byte_count
        FROM main.fsel_labels AS l
        INNER JOIN main.fsel_documents AS d ON l.doc = d.doc
        WHERE l.trains
    ),

    fsel_source_labels AS (
        SELECT l.*
        FROM fsel_hashed_labels AS l
        SEMI JOIN query_table(coalesce(source, 'fsel_labels')) AS s ON l.doc = s.doc
    )

    SELECT *, row_number() OVER (PARTITION BY class_id, text_hash ORDER BY doc) = 1 AS is_original
    FROM query_table(
            CASE WHEN source IS null THEN 'fsel_hashed_labels' ELSE 'fsel_source_labels' END
        );
