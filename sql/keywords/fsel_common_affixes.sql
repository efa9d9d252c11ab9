-- The prefixes and suffixes that many texts of a class share, in (doc, class_id, text) rows.
-- They find a header or footer that no punctuation separates from the content.
CREATE MACRO main.fsel_common_affixes(texts, labelled) AS TABLE
    WITH fsel_anchors AS (
        -- An anchor is about two words: ten letters, or five characters of a multi-byte script.
        SELECT
            t.doc, t.class_id,
            CASE WHEN strlen(t.text) > 2 * length(t.text) THEN 5 ELSE 10 END AS anchor_length,
            hash(left(t.text, anchor_length)) AS prefix_anchor,
            hash(right(t.text, anchor_length)) AS suffix_anchor
        FROM query_table(texts) AS t
    ),

    fsel_edges AS MATERIALIZED (
        SELECT
            a.doc, a.class_id, s.is_suffix,
            CASE WHEN s.is_suffix THEN a.suffix_anchor ELSE a.prefix_anchor END AS anchor
        FROM fsel_anchors AS a
        CROSS JOIN (VALUES (false), (true)) AS s (is_suffix)
    ),

    fsel_class_sizes AS (
        SELECT l.class_id, count(*) AS docs
        FROM query_table(labelled) AS l
        GROUP BY l.class_id
    ),

    fsel_frequent_anchors AS (
        SELECT e.class_id, e.is_suffix, e.anchor
        FROM fsel_edges AS e
        INNER JOIN fsel_class_sizes AS s ON e.class_id = s.class_id
        GROUP BY e.class_id, e.is_suffix, e.anchor, s.docs
        HAVING count(*) >= greatest(5, 0.05 * s.docs)
    ),

    -- A suffix is the prefix of the reversed text.
    fsel_members AS MATERIALIZED (
        SELECT
            e.doc, e.class_id, e.is_suffix, e.anchor,
            CASE WHEN e.is_suffix THEN reverse(right(t.text, 300)) ELSE left(t.text, 300) END
                AS edge
        FROM fsel_edges AS e
        SEMI JOIN fsel_frequent_anchors AS f ON e.is_suffix = f.is_suffix AND e.anchor = f.anchor
        INNER JOIN query_table(texts) AS t ON e.doc = t.doc
    ),

    -- In sorted order, every string between two others starts with their common prefix.
    fsel_bounds AS (
        SELECT
            m.is_suffix, m.anchor,
            quantile_disc(m.edge, 0.2) AS low,
            quantile_disc(m.edge, 0.8) AS high
        FROM fsel_members AS m
        SEMI JOIN fsel_frequent_anchors AS f
            ON m.class_id = f.class_id AND m.is_suffix = f.is_suffix AND m.anchor = f.anchor
        GROUP BY m.class_id, m.is_suffix, m.anchor
    ),

    fsel_prefixes AS (
        SELECT DISTINCT
            is_suffix,
            anchor,
            len(list_filter(
                range(1, length(low) + 1),
                lambda fsel_size: starts_with(high, left(low, fsel_size))
            )) AS common_length,
            -- The last common characters may be part of a word, or another sentence's punctuation.
            CASE
                WHEN low = high THEN low
                ELSE regexp_replace(left(low, common_length), '\s+[!-~]*$', '')
            END AS prefix
        FROM fsel_bounds
    )

    SELECT
        m.doc,
        m.is_suffix,
        CASE WHEN m.is_suffix THEN reverse(max(p.prefix)) ELSE max(p.prefix) END AS passage
    FROM fsel_members AS m
    INNER JOIN fsel_prefixes AS p ON m.is_suffix = p.is_suffix AND m.anchor = p.anchor
    WHERE starts_with(m.edge, p.prefix)
    GROUP BY m.doc, m.is_suffix;
