-- One row (doc, key_id, form_id, is_main, tf) per proposed form and document that has it outside
-- boilerplate and markup. Without word boundaries, `tf` may be 1 unless `with_frequencies`.
CREATE MACRO main.fsel_find_occurrences(
    forms, postings, passages, excluded, with_frequencies
) AS TABLE
    -- The optimiser takes an unnested list for one row, and so builds each join on the patterns.
    WITH fsel_patterns AS MATERIALIZED (
        SELECT
            f.form_id, f.key_id, f.is_main, f.term_id,
            f.part_df IS null AS is_term,
            trim(main.fsel_blank_punctuation(f.form)) AS pattern,
            string_split(pattern, ' ') AS words
        FROM (SELECT unnest(list(g), recursive := true) FROM query_table(forms) AS g) AS f
    ),

    fsel_whole_docs AS MATERIALIZED (
        SELECT * FROM main.fsel_whole_documents(passages, excluded)
    ),

    fsel_form_postings AS MATERIALIZED (
        SELECT
            p.doc, f.key_id, f.form_id, f.is_main, p.tf,
            f.is_term AND p.doc IN (SELECT w.doc FROM fsel_whole_docs AS w) AS is_final
        FROM query_table(postings) AS p
        INNER JOIN fsel_patterns AS f ON p.term_id = f.term_id
    ),

    fsel_possible_occurrences AS (
        SELECT doc, key_id, form_id, is_main FROM fsel_form_postings
        WHERE NOT is_final
    ),

    fsel_searched_contents AS MATERIALIZED (
        SELECT * FROM main.fsel_keyword_contents(passages, 'fsel_possible_occurrences', excluded)
    ),

    fsel_spaced_contents AS (
        SELECT doc, content, doc IN (SELECT w.doc FROM fsel_whole_docs AS w) AS is_whole
        FROM fsel_searched_contents
        WHERE has_boundaries
    ),

    -- In a whole document, only phrases are searched for.
    fsel_first_words AS (
        SELECT words[1] AS word, unnest([false, NOT is_term]) AS is_whole FROM fsel_patterns
    ),

    -- A join on words is faster than a search of each text for each form, and linear in its length.
    fsel_searched_words AS MATERIALIZED (
        -- True. A stored macro loses MATERIALIZED, but a volatile CTE is never inlined.
        SELECT t.*, random() < 2 AS is_searched
        FROM main.fsel_word_triples('fsel_spaced_contents') AS t
        SEMI JOIN fsel_first_words AS f ON t.first_word = f.word AND t.is_whole = f.is_whole
    ),

    fsel_word_matches AS (
        SELECT t.doc, f.form_id
        FROM fsel_searched_words AS t
        INNER JOIN fsel_patterns AS f
            ON t.first_word = f.words[1] AND t.second_word = f.words[2]
                AND (f.words[3] IS null OR t.third_word = f.words[3])
        UNION ALL
        SELECT t.doc, f.form_id
        FROM fsel_searched_words AS t
        INNER JOIN fsel_patterns AS f ON t.first_word = f.pattern
        WHERE t.is_searched AND NOT t.is_whole
    ),

    -- One row per document: a join with a row for each form may copy the text that many times.
    fsel_document_patterns AS (
        SELECT
            p.doc,
            list({
                'key_id': f.key_id, 'form_id': f.form_id, 'is_main': f.is_main, 'pattern': f.pattern
            }) AS patterns
        FROM fsel_possible_occurrences AS p
        SEMI JOIN fsel_searched_contents AS c ON p.doc = c.doc AND NOT c.has_boundaries
        INNER JOIN fsel_patterns AS f ON p.form_id = f.form_id
        GROUP BY p.doc
    ),

    fsel_searches AS (
        SELECT
            c.doc,
            unnest(list_transform(d.patterns, lambda fsel_form: {
                'key_id': fsel_form.key_id,
                'form_id': fsel_form.form_id,
                'is_main': fsel_form.is_main,
                'tf': CASE
                    WHEN with_frequencies THEN len(string_split(c.content, fsel_form.pattern)) - 1
                    ELSE contains(c.content, fsel_form.pattern)::INTEGER
                END
            })) AS result
        FROM fsel_searched_contents AS c
        INNER JOIN fsel_document_patterns AS d ON c.doc = d.doc
        WHERE NOT c.has_boundaries
    )

    SELECT doc, key_id, form_id, is_main, tf FROM fsel_form_postings
    WHERE is_final
    UNION ALL
    -- Without punctuation c++ equals c, and the postings tell them apart.
    SELECT p.doc, p.key_id, p.form_id, p.is_main, count(*)::INTEGER AS tf
    FROM fsel_possible_occurrences AS p
    INNER JOIN fsel_word_matches AS m ON p.doc = m.doc AND p.form_id = m.form_id
    GROUP BY p.doc, p.key_id, p.form_id, p.is_main
    UNION ALL
    SELECT s.doc, s.result.key_id, s.result.form_id, s.result.is_main, s.result.tf::INTEGER AS tf
    FROM fsel_searches AS s
    WHERE s.result.tf > 0;
