-- The inflections (form, keyword_key, term_id, df) of each class's best `row_limit` content words,
-- by counts that still include boilerplate and markup.
CREATE MACRO main.fsel_propose_words(cube_rows, sizes, lexicon, row_limit) AS TABLE
    WITH fsel_key_sums AS (
        SELECT w.keyword_key, c.class_id, w.key_df, sum(c.docs) AS docs
        FROM query_table(cube_rows) AS c
        INNER JOIN query_table(lexicon) AS w ON c.term_id = w.term_id
        WHERE w.role = 'content'
        GROUP BY w.keyword_key, c.class_id, w.key_df
    ),

    -- A document with two inflections is in the sums twice, so they may exceed the class sizes.
    fsel_key_counts AS (
        SELECT
            k.keyword_key, k.class_id,
            least(k.docs, s.n_c) AS df_c,
            df_c + least(greatest(k.key_df - k.docs, 0), s.n - s.n_c) AS df
        FROM fsel_key_sums AS k
        INNER JOIN query_table(sizes) AS s ON k.class_id = s.class_id
    )

    SELECT w.word AS form, w.keyword_key, w.term_id, w.df
    FROM query_table(lexicon) AS w
    SEMI JOIN main.fsel_shortlist('fsel_key_counts', sizes, row_limit) AS s
        ON w.keyword_key = s.keyword_key
    WHERE w.role = 'content';
