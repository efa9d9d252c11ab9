-- One row per document with a value in a column of the documents view: its `period`, which is the
-- value itself unless the column holds dates.
CREATE MACRO main.fsel_document_periods(column_name, period_name, source) AS TABLE
    WITH fsel_column_values AS (
        SELECT v.*
        FROM query(
                'SELECT d.doc, d."' || replace(column_name, '"', '""')
                || '" AS value FROM main.documents AS d'
            ) AS v
        SEMI JOIN query_table(coalesce(source, 'fsel_lengths')) AS s ON v.doc = s.doc
        WHERE v.value IS NOT null
    ),

    fsel_dated_values AS (
        SELECT
            doc,
            value::VARCHAR AS text,
            CASE
                WHEN
                    typeof(value) IN ('DATE', 'TIMESTAMP')
                    THEN try_cast(value::VARCHAR AS TIMESTAMP)
            END AS moment
        FROM fsel_column_values
    )

    SELECT
        doc,
        coalesce(
            CASE period_name
                WHEN 'day' THEN strftime(moment, '%Y-%m-%d')
                WHEN 'week' THEN strftime(moment, '%G-W%V')
                WHEN 'month' THEN strftime(moment, '%Y-%m')
                WHEN 'quarter' THEN strftime(moment, '%Y-Q') || quarter(moment)
                WHEN 'year' THEN strftime(moment, '%Y')
            END,
            text
        ) AS period
    FROM fsel_dated_values;
