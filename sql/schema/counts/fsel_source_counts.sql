-- A user's relation of counts. Asking for the columns by name makes an error name the missing one.
-- The sources that need no counting get term_counts: DuckDB 1.4 binds unused branches too.
CREATE MACRO main.fsel_source_counts(source) AS TABLE
    SELECT term, class, doc, tf
    FROM query_table(
            CASE
                WHEN NOT starts_with(source::VARCHAR, 'fsel_subset') THEN source ELSE 'term_counts'
            END
        );
