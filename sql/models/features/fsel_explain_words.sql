-- The words of (doc, text) among which each feature's contribution is shared: (doc, term, word,
-- share). Empty for a model on the corpus's terms, each of which is its own word.
-- A stretch of characters is one word where the corpus's terms cover it, or if it is alphanumeric.
CREATE MACRO main.fsel_explain_words(texts, model) AS TABLE
    WITH fsel_word_units AS MATERIALIZED (
        SELECT * FROM main.fsel_list_units(texts)
        WHERE list_contains(main.fsel_feature_models(), model)
    ),

    fsel_characters AS (
        SELECT
            u.doc, u.unit_index, u.unit,
            regexp_matches(u.unit, '[\pL\pM\pN]') AS is_letter,
            is_letter AND NOT regexp_matches(u.unit, main.fsel_character_scripts()) AS is_spaced,
            string_agg(u.unit, '') OVER (
                PARTITION BY u.doc ORDER BY u.unit_index ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING
            ) AS next_characters
        FROM fsel_word_units AS u
        WHERE u.is_character
    ),

    fsel_term_ends AS (
        SELECT c.doc, c.unit_index, c.unit_index + max(length(t.term)) - 1 AS end_index
        FROM fsel_characters AS c
        CROSS JOIN range(2, 5) AS lengths (term_length)
        INNER JOIN main.fsel_terms AS t ON left(c.next_characters, lengths.term_length) = t.term
        WHERE main.fsel_settings().tokenizer <> 'chars'
        GROUP BY c.doc, c.unit_index
    ),

    fsel_word_starts AS (
        SELECT
            c.*,
            c.is_letter
            AND NOT (c.is_spaced AND lag(c.is_spaced, 1, false) OVER fsel_preceding)
            AND c.unit_index > coalesce(max(e.end_index) OVER fsel_preceding, 0) AS is_start
        FROM fsel_characters AS c
        LEFT JOIN fsel_term_ends AS e ON c.doc = e.doc AND c.unit_index = e.unit_index
        WINDOW fsel_preceding AS (
            PARTITION BY c.doc ORDER BY c.unit_index ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING
        )
    ),

    -- Punctuation counts for the word before it, or else for the first.
    fsel_word_numbers AS (
        SELECT
            s.*,
            greatest(sum(s.is_start::INTEGER) OVER (PARTITION BY s.doc ORDER BY s.unit_index), 1)
                AS word_number
        FROM fsel_word_starts AS s
    ),

    fsel_character_words AS (
        SELECT
            n.doc,
            list(n.unit_index) AS unit_indices,
            coalesce(
                string_agg(n.unit, '' ORDER BY n.unit_index) FILTER (WHERE n.is_letter),
                string_agg(n.unit, '' ORDER BY n.unit_index)
            ) AS word
        FROM fsel_word_numbers AS n
        GROUP BY n.doc, n.word_number
    ),

    fsel_unit_words AS (
        SELECT w.doc, true AS is_character, unnest(w.unit_indices) AS unit_index, w.word
        FROM fsel_character_words AS w
        UNION ALL
        SELECT u.doc, u.is_character, u.unit_index, u.unit AS word
        FROM fsel_word_units AS u
        WHERE NOT u.is_character
    ),

    fsel_feature_ends AS (
        SELECT f.doc, f.term, f.is_character, unnest([f.first_index, f.last_index]) AS unit_index
        FROM main.fsel_list_features('fsel_word_units') AS f
    )

    SELECT
        f.doc, f.term, w.word,
        count(*) / sum(count(*)) OVER (PARTITION BY f.doc, f.term) AS share
    FROM fsel_feature_ends AS f
    INNER JOIN fsel_unit_words AS w
        ON f.doc = w.doc AND f.is_character = w.is_character AND f.unit_index = w.unit_index
    GROUP BY f.doc, f.term, w.word;
