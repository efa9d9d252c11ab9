-- The best `row_limit` rows of each class in a relation of (keyword_key, class_id, df_c, df) that
-- favour the class and are in three of its documents, with their chi-squared as `strength`.
CREATE MACRO main.fsel_shortlist(counts, sizes, row_limit) AS TABLE
    WITH fsel_favouring_counts AS (
        SELECT c.keyword_key AS term_id, c.class_id, c.df_c, c.df, s.n_c, s.n
        FROM query_table(counts) AS c
        INNER JOIN query_table(sizes) AS s ON c.class_id = s.class_id
        WHERE c.df_c >= 3 AND main.fsel_favours(c.df_c, s.n, c.df, s.n_c)
    )

    SELECT s.term_id AS keyword_key, s.class_id, s.df_c, s.score::FLOAT AS strength
    FROM main.fsel_defer_binding(row_limit)
    CROSS JOIN main.fsel_score_document_counts('chi2', 'fsel_favouring_counts') AS s
    QUALIFY
        row_number() OVER (PARTITION BY s.class_id ORDER BY strength DESC, s.term_id ASC)
        <= row_limit;
