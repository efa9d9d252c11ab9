-- The ids of the terms that the list `excluded` names. An entry that is no term is a phrase, and
-- stands for the terms that it consists of.
CREATE MACRO main.fsel_excluded_terms(excluded, source) AS TABLE
    WITH fsel_entries AS (
        SELECT e.entry, main.fsel_normalise(trim(e.entry)) AS normalised
        FROM (SELECT unnest(excluded::VARCHAR[]) AS entry) AS e
    ),

    fsel_entry_terms AS (
        SELECT entry, unnest([entry, normalised]) AS term FROM fsel_entries
    ),

    fsel_named_terms AS MATERIALIZED (
        SELECT e.entry, t.term_id
        FROM main.fsel_source_table(source, 'terms') AS t
        INNER JOIN fsel_entry_terms AS e ON t.term = e.term
    ),

    fsel_phrase_words AS (
        SELECT
            e.entry,
            unnest(main.fsel_runs(e.entry)) AS word,
            generate_subscripts(main.fsel_runs(e.entry), 1) AS word_index
        FROM fsel_entries AS e
        ANTI JOIN fsel_named_terms AS t ON e.entry = t.entry
    ),

    fsel_stems AS (
        SELECT DISTINCT word, stem FROM main.fsel_spellings
    ),

    fsel_stemmed_phrases AS (
        SELECT w.entry, list(coalesce(s.stem, w.word) ORDER BY w.word_index) AS words
        FROM fsel_phrase_words AS w
        LEFT JOIN fsel_stems AS s ON w.word = s.word
        GROUP BY w.entry
    ),

    fsel_phrase_parts AS (
        SELECT unnest(main.fsel_ngrams(words, 1, 8, ' ')) AS term FROM fsel_stemmed_phrases
        UNION ALL
        SELECT unnest(main.fsel_ngrams(string_split(word, ''), 2, 8, '')) AS term
        FROM fsel_phrase_words
        WHERE main.fsel_is_unspaced(word)
    )

    SELECT term_id FROM fsel_named_terms
    UNION ALL
    SELECT t.term_id
    FROM main.fsel_source_table(source, 'terms') AS t
    SEMI JOIN fsel_phrase_parts AS p ON t.term = p.term;
