-- One row per threshold and present (term, class), with every count that a metric may use.
-- With `every_class`, also for the classes that lack the term.
CREATE MACRO main.fsel_counts(threshold, source, every_class) AS TABLE
    WITH fsel_class_totals AS (
        SELECT
            min_tf, term_id, class_id,
            sum(docs) AS df_c,
            sum(docs * tf) AS tf_c,
            sum(docs * tf * tf) AS sq_c
        FROM main.fsel_cube_at(threshold, source)
        GROUP BY min_tf, term_id, class_id
    ),

    fsel_term_totals AS (
        SELECT min_tf, term_id, sum(first_docs) AS df, sum(first_docs * tf) AS f
        FROM main.fsel_cube_at(threshold, source)
        GROUP BY min_tf, term_id
    ),

    fsel_class_sizes AS (
        SELECT
            s.* REPLACE (
                CASE
                    WHEN s.k < 2 THEN error('fsel: ' || main.fsel_validate_class_count(1)) ELSE
                        s.class_id
                END
                    AS class_id
            )
        FROM main.fsel_source_table(source, 'sizes') AS s
    ),

    fsel_present_pairs AS (
        SELECT p.min_tf, p.term_id, p.df_c, p.tf_c, p.sq_c, totals.df, totals.f, sizes.*
        FROM fsel_class_totals AS p
        -- With one threshold this is a join on a single integer, which is several times faster.
        INNER JOIN fsel_term_totals AS totals
            ON p.term_id = totals.term_id AND (threshold IS NOT null OR p.min_tf = totals.min_tf)
        INNER JOIN fsel_class_sizes AS sizes ON p.class_id = sizes.class_id
    ),

    fsel_all_pairs AS (
        SELECT
            totals.*, sizes.*,
            coalesce(p.df_c, 0) AS df_c, coalesce(p.tf_c, 0) AS tf_c, coalesce(p.sq_c, 0) AS sq_c
        FROM fsel_term_totals AS totals
        CROSS JOIN fsel_class_sizes AS sizes
        LEFT JOIN fsel_class_totals AS p
            ON totals.min_tf = p.min_tf
                AND totals.term_id = p.term_id
                AND sizes.class_id = p.class_id
    )

    SELECT *
    FROM query_table(CASE WHEN every_class THEN 'fsel_all_pairs' ELSE 'fsel_present_pairs' END);
