-- One row per word of a relation of (term_id, term) that occurs in `cube_rows`, with its role
-- (see `fsel_function_words`), the key that its inflections share, and their document count.
CREATE MACRO main.fsel_keyword_vocabulary(words, cube_rows, excluded) AS TABLE
    WITH fsel_term_totals AS (
        SELECT c.term_id, sum(c.first_docs)::DOUBLE AS df
        FROM query_table(cube_rows) AS c
        GROUP BY c.term_id
    ),

    fsel_word_totals AS MATERIALIZED (
        SELECT w.term_id, w.term AS word, t.df
        FROM query_table(words) AS w
        INNER JOIN fsel_term_totals AS t ON w.term_id = t.term_id
        WHERE NOT contains(w.term, ' ')
    ),

    fsel_stems AS (
        SELECT s.word, min(s.stem) AS stem FROM main.fsel_spellings AS s
        GROUP BY s.word
    ),

    fsel_word_keys AS MATERIALIZED (
        SELECT
            w.*,
            coalesce(f.role, 'content') AS role,
            CASE
                WHEN f.role IS null THEN coalesce(s.stem, main.fsel_inflection_key(w.word))
                ELSE w.word
            END AS keyword_key
        FROM fsel_word_totals AS w
        LEFT JOIN main.fsel_function_words('fsel_word_totals') AS f ON w.word = f.word
        LEFT JOIN fsel_stems AS s ON w.word = s.word
    ),

    fsel_excluded_keys AS (
        SELECT coalesce(s.stem, main.fsel_inflection_key(e.word)) AS keyword_key
        FROM (SELECT trim(main.fsel_normalise(unnest(excluded::VARCHAR[]))) AS word) AS e
        LEFT JOIN fsel_stems AS s ON e.word = s.word
    ),

    fsel_key_totals AS (
        SELECT k.keyword_key, k.role, sum(k.df) AS key_df
        FROM fsel_word_keys AS k
        ANTI JOIN fsel_excluded_keys AS e ON k.keyword_key = e.keyword_key
        GROUP BY k.keyword_key, k.role
        HAVING sum(k.df) >= 3
    )

    SELECT k.*, t.key_df
    FROM fsel_word_keys AS k
    INNER JOIN fsel_key_totals AS t ON k.keyword_key = t.keyword_key AND k.role = t.role
    -- Numbers, times, box drawing and Japanese endings (in hiragana) are not keywords.
    WHERE regexp_matches(k.word, '[^\PL\p{Hiragana}]|\p{So}')
        AND NOT regexp_matches(k.word, '^0|^\d+(?:st|nd|rd|th|[ap]m)$|[\x{2500}-\x{25ff}\x{fffd}]');
