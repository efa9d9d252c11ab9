-- The score in each class of a term that the class lacks, for each (df, f) of `profiles`.
CREATE MACRO main.fsel_score_absent_pairs(profiles, metric, basis, source) AS TABLE
    WITH fsel_distinct_profiles AS (
        SELECT DISTINCT p.df, p.f FROM query_table(profiles) AS p
    ),

    fsel_absent_counts AS (
        SELECT p.*, 0 AS min_tf, 0 AS term_id, 0e0 AS df_c, 0e0 AS tf_c, 0e0 AS sq_c, sizes.*
        FROM fsel_distinct_profiles AS p
        -- A class cannot lack a term that is more frequent than the other classes have room for.
        INNER JOIN main.fsel_source_table(source, 'sizes') AS sizes
            ON p.df <= sizes.n - sizes.n_c AND p.f <= sizes.w - sizes.w_c
    )

    SELECT s.df, s.f, s.class_id, s.n_c, s.n, s.k, s.score
    FROM main.fsel_apply_metrics([metric], 'fsel_absent_counts', basis) AS s;
