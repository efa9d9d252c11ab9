-- The cube's rows that reach a threshold, which is their `min_tf`. NULL means each of 1 to 20.
CREATE MACRO main.fsel_cube_at(threshold, source) AS TABLE
    WITH fsel_single_threshold AS (
        SELECT threshold::INTEGER AS min_tf, c.*
        FROM main.fsel_source_table(source, 'cube') AS c
        WHERE c.tf >= threshold::INTEGER
    ),

    fsel_thresholds AS (
        SELECT r.range::INTEGER AS min_tf FROM range(1, 21) AS r
    ),

    fsel_each_threshold AS (
        SELECT thresholds.min_tf, c.*
        FROM main.fsel_source_table(source, 'cube') AS c
        INNER JOIN fsel_thresholds AS thresholds ON c.tf >= thresholds.min_tf
    )

    SELECT c.* REPLACE (c.docs::DOUBLE AS docs, c.first_docs::DOUBLE AS first_docs)
    FROM query_table(
            CASE WHEN threshold IS null THEN 'fsel_each_threshold' ELSE 'fsel_single_threshold' END
        ) AS c
    WHERE c.term_id IS NOT null;
