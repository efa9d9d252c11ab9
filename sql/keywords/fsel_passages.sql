-- One row per passage of the documents in a relation of (doc, class_id, is_first): a common
-- prefix or suffix, a line, or a sentence. Passages that differ only in digits share their key.
-- `is_edited` marks the passages of a document that lost markup, and emptied encoded data.
CREATE MACRO main.fsel_passages(labelled) AS TABLE
    -- One thread scans 122,880 documents, but all threads read the groups of an aggregate.
    WITH fsel_stripped_texts AS (
        SELECT
            d.doc, l.text_hash,
            any_value(l.class_id) AS class_id,
            any_value(d.text) AS original,
            main.fsel_strip_markup(any_value(d.text)) AS text
        FROM main.fsel_documents AS d
        INNER JOIN query_table(labelled) AS l ON d.doc = l.doc AND l.is_first
        WHERE NOT d.is_counted
        GROUP BY d.doc, l.text_hash
    ),

    fsel_plain_texts AS MATERIALIZED (
        SELECT
            doc, class_id, text_hash,
            text <> original AS has_markup,
            main.fsel_trim_text(text) AS text
        FROM fsel_stripped_texts
    ),

    -- Without the aggregate, the optimiser may carry each text through a join with its passages.
    fsel_text_lengths AS MATERIALIZED (
        SELECT doc, class_id, text_hash, min(strlen(text)) AS byte_count
        FROM fsel_plain_texts
        GROUP BY doc, class_id, text_hash
    ),

    fsel_affixes AS MATERIALIZED (
        SELECT
            doc, is_suffix, passage,
            hash(is_suffix, passage) AS passage_key,
            strlen(passage) AS byte_count,
            CASE
                WHEN is_suffix THEN regexp_matches(passage, '^[\PL\p{Lu}]')
                ELSE regexp_matches(passage, '[^\pL\pN]$')
            END AS is_delimited,
            0 AS start_index,
            0 AS end_index
        FROM main.fsel_common_affixes('fsel_plain_texts', labelled)
        WHERE strlen(passage) >= 14
    ),

    fsel_boilerplate_affixes AS MATERIALIZED (
        SELECT a.*
        FROM fsel_affixes AS a
        SEMI JOIN main.fsel_select_boilerplate('fsel_affixes', 'fsel_text_lengths') AS b
            ON a.passage_key = b.passage_key
    ),

    fsel_affix_lengths AS (
        SELECT
            doc,
            sum(length(passage) * (NOT is_suffix)::INTEGER)::INTEGER AS prefix_length,
            sum(length(passage) * is_suffix::INTEGER)::INTEGER AS suffix_length
        FROM fsel_boilerplate_affixes
        GROUP BY doc
    ),

    fsel_split_texts AS (
        SELECT
            t.doc, t.has_markup,
            -- A separator takes the next line's quotation marks with it.
            regexp_split_to_array(
                CASE
                    WHEN a.doc IS null THEN t.text
                    ELSE t.text[a.prefix_length + 1:-a.suffix_length - 1]
                END,
                '(?:[\s.!?]*\n|[.!?]+(?:\s|$)|[。！？：　【】\[\]]| \| | -- |^[\s>])[\s>|:*#=~_+\-。！？”　]*'
            ) AS passages
        FROM fsel_plain_texts AS t
        LEFT JOIN fsel_affix_lengths AS a ON t.doc = a.doc
    ),

    fsel_indexed_sentences AS (
        SELECT
            doc, has_markup,
            unnest(passages) AS passage,
            unnest(range(len(passages))) AS start_index,
            unnest(range(len(passages) - (passages[-1] = '')::INTEGER, 0, -1)) AS end_index
        FROM fsel_split_texts
    ),

    fsel_decoded_sentences AS (
        SELECT
            doc, has_markup, start_index, end_index,
            -- Many symbols without a space are encoded data.
            CASE
                WHEN contains(passage, ' ') THEN passage
                WHEN regexp_matches(passage, '^[!-~]*(?:[!-,:-@\\^`][0-9A-Z]+[!-~]*){3}$') THEN ''
                ELSE passage
            END AS passage
        FROM fsel_indexed_sentences
        WHERE passage <> ''
    ),

    fsel_sentences AS MATERIALIZED (
        SELECT
            doc, passage, start_index, end_index,
            has_markup OR passage = '' AS is_edited,
            -- True. A stored macro loses MATERIALIZED, but a volatile CTE is never inlined.
            random() < 2 AS is_delimited,
            hash(main.fsel_mask_variable_parts(passage)) AS passage_key,
            strlen(passage) AS byte_count
        FROM fsel_decoded_sentences
    )

    SELECT
        s.doc, s.passage, s.passage_key, s.is_edited,
        b.passage_key IS NOT null AS is_boilerplate
    FROM fsel_sentences AS s
    LEFT JOIN main.fsel_select_boilerplate('fsel_sentences', 'fsel_text_lengths') AS b
        ON s.passage_key = b.passage_key
    UNION ALL
    SELECT doc, passage, passage_key, true AS is_edited, true AS is_boilerplate
    FROM fsel_boilerplate_affixes;
