-- A term or phrase in context: its first occurrence in each document, those that use it most first.
CREATE MACRO main.concordance(term, width := 40) AS TABLE
    WITH fsel_stored_term AS MATERIALIZED (
        SELECT t.term_id, t.term AS stored_text
        FROM main.fsel_require(coalesce(
                main.fsel_validate_catalog({{ revision }}),
                main.fsel_validate_documents(),
                main.fsel_validate_count('width', width, 0)
            ))
        CROSS JOIN main.fsel_terms AS t
        WHERE t.term = main.fsel_normalise(trim(term))
    ),

    -- What is not a stored term is a phrase, and is searched for in the texts.
    fsel_requested AS MATERIALIZED (
        SELECT
            t.stored_text IS null AS is_phrase,
            main.fsel_is_unspaced(term) AS is_unspaced,
            coalesce(string_split(t.stored_text, ' '), main.fsel_runs(term)) AS parts
        FROM (SELECT min(s.stored_text) AS stored_text FROM fsel_stored_term AS s) AS t
    ),

    fsel_parts AS (
        SELECT unnest(r.parts) AS part, generate_subscripts(r.parts, 1) AS ordinal
        FROM fsel_requested AS r
    ),

    fsel_spelled AS (
        SELECT
            p.ordinal,
            '(?:'
            || string_agg(DISTINCT regexp_escape(coalesce(s.word, p.part)), '|')
            || ')' AS words
        FROM fsel_parts AS p
        LEFT JOIN main.fsel_spellings AS s ON p.part = s.stem
        GROUP BY p.ordinal
    ),

    -- Stop words may stand between the words of an n-gram.
    fsel_pattern AS (
        SELECT
            r.is_phrase,
            replace(string_agg(s.words, chr(10) ORDER BY s.ordinal), chr(10), CASE
                WHEN NOT r.is_phrase AND len(main.fsel_settings().stop_words) > 0 THEN '.{0,60}?'
                WHEN r.is_unspaced THEN ' *'
                ELSE ' +'
            END) AS words
        FROM fsel_spelled AS s
        CROSS JOIN fsel_requested AS r
        GROUP BY r.is_phrase, r.is_unspaced
    ),

    fsel_candidate_docs AS (
        SELECT p.doc, p.tf
        FROM main.fsel_postings AS p
        INNER JOIN fsel_stored_term AS t ON p.term_id = t.term_id
        UNION ALL
        SELECT d.doc, null AS tf
        FROM main.fsel_documents AS d
        INNER JOIN fsel_requested AS r ON CASE
                -- A stem's words share its first letters.
                WHEN r.is_phrase THEN contains(main.fsel_normalise(d.text), CASE
                        WHEN main.fsel_settings().stems THEN left(r.parts[1], 2) ELSE r.parts[1]
                    END)
            END
    ),

    -- `plain` has a character for each of the text's, and only the punctuation of the requested
    -- words. Searching it takes no Unicode classes, which would be compiled again for every row.
    fsel_matching_docs AS (
        SELECT
            d.doc, d.id, c.tf,
            main.fsel_compose(d.text) AS composed,
            regexp_replace(
                -- The letter of c++ or c# is not the word c.
                CASE
                    WHEN regexp_matches(term, '[+#]') THEN main.fsel_normalise(d.text)
                    ELSE regexp_replace(
                            main.fsel_normalise(d.text), '\b[a-z](\+\+)|\b[cfj](#)', ' \1\2', 'g'
                        )
                END,
                '[^\pL\pM\pN '
                || regexp_escape(coalesce(array_to_string(main.fsel_runs(term), ''), '')) || ']',
                ' ',
                'g'
            ) AS plain
        FROM fsel_candidate_docs AS c
        INNER JOIN main.fsel_documents AS d ON c.doc = d.doc
        WHERE NOT d.is_counted
    ),

    -- Whole words if there are any; Chinese words, emoji and character n-grams have no edges.
    fsel_matches AS (
        SELECT
            h.doc, h.id, h.composed, h.plain,
            coalesce(h.tf, CASE
                WHEN main.fsel_has_word_boundaries(
                        term
                    )
                    THEN len(regexp_extract_all(
                            ' ' || replace(h.plain, ' ', '  ') || ' ', ' ' || p.words || ' '
                        ))
                ELSE len(regexp_extract_all(h.plain, p.words))
            END)::INTEGER AS tf,
            coalesce(
                nullif(regexp_extract(' ' || h.plain || ' ', ' ' || p.words || ' '), ''),
                regexp_extract(h.plain, p.words)
            ) AS matched_text
        FROM fsel_matching_docs AS h
        CROSS JOIN fsel_pattern AS p
    ),

    fsel_positions AS (
        SELECT
            m.*,
            strpos(' ' || m.plain || ' ', m.matched_text)
            - (NOT starts_with(m.matched_text, ' '))::INTEGER AS ordinal
        FROM fsel_matches AS m
        WHERE m.tf > 0
    ),

    fsel_segments AS (
        SELECT
            m.doc, m.id, m.tf, m.composed AS text,
            left(m.composed, greatest(m.ordinal - 1, 0)) AS head,
            substr(m.composed, m.ordinal, length(trim(m.matched_text))) AS hit
        FROM fsel_positions AS m
    )

    SELECT
        cut.id,
        c.class,
        cut.tf,
        regexp_replace(right(cut.head, width), '\s+', ' ', 'g') AS before,
        cut.hit,
        regexp_replace(substr(cut.text, length(cut.head || cut.hit) + 1, width), '\s+', ' ', 'g')
            AS after
    FROM fsel_segments AS cut
    LEFT JOIN main.fsel_labels AS l ON cut.doc = l.doc
    LEFT JOIN main.fsel_classes AS c ON l.class_id = c.class_id
    ORDER BY cut.tf DESC, cut.id ASC, c.class ASC;
