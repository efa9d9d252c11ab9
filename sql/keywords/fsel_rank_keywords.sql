-- Each class's best `row_limit` keywords by a metric, from the rows of `fsel_count_keywords`.
-- Which words and phrases are units is decided by chi-squared, among `candidate_limit` of them.
CREATE MACRO main.fsel_rank_keywords(
    counts, forms, sizes, metric, min_df, row_limit, candidate_limit
) AS TABLE
    WITH fsel_key_properties AS (
        SELECT f.keyword_key, max(f.part_df) AS part_df, max(length(f.form)) AS character_count
        FROM query_table(forms) AS f
        GROUP BY f.keyword_key
    ),

    fsel_eligible_counts AS (
        SELECT c.*
        FROM query_table(counts) AS c
        INNER JOIN fsel_key_properties AS p ON c.keyword_key = p.keyword_key
        INNER JOIN query_table(sizes) AS s ON c.class_id = s.class_id
        WHERE c.text_count >= 3 AND c.df >= min_df
            -- A phrase accounts for a fair share of its rarest word, and of a rare phrase for half.
            AND coalesce(c.df / p.part_df >= CASE WHEN c.df_c < 5 THEN 0.5 ELSE 0.08 END, true)
            -- One character is usually an initial or part of a name, unless it is the class's
            -- subject, as R or X may be, an emoji, or a Chinese word of a short text.
            AND (
                p.character_count > 1
                OR c.df_c >= 0.3 * s.n_c
                OR (NOT main.fsel_has_word_boundaries(c.keyword_key) AND s.w_c < 50 * s.n_c)
            )
    ),

    fsel_candidates AS MATERIALIZED (
        SELECT * FROM main.fsel_shortlist('fsel_eligible_counts', sizes, candidate_limit)
    ),

    fsel_metric_counts AS (
        SELECT 1 AS min_tf, c.keyword_key AS term_id, c.df_c, c.tf_c, c.sq_c, c.df, c.f, s.*
        FROM query_table(counts) AS c
        INNER JOIN query_table(sizes) AS s ON c.class_id = s.class_id
    )

    SELECT
        u.class_id, u.keyword_key, s.score,
        s.df_c::BIGINT AS class_docs,
        (s.df - s.df_c)::BIGINT AS other_docs,
        row_number() OVER (
            PARTITION BY u.class_id ORDER BY s.score::FLOAT DESC, s.df_c DESC, u.keyword_key ASC
        ) AS rank
    FROM main.fsel_select_units('fsel_candidates') AS u
    INNER JOIN main.fsel_apply_metrics([metric], 'fsel_metric_counts', 'df') AS s
        ON u.class_id = s.class_id AND u.keyword_key = s.term_id
    QUALIFY rank <= row_limit;
