-- The examples as the page shows them. `text` is NULL if the excerpt is the whole document. It has
-- up to about $max_mistake_bytes, or $max_suspect_bytes for a suspect label.
WITH term_lists AS (
    SELECT
        example_index,
        list(term ORDER BY contribution DESC, term ASC) AS terms,
        list(contribution ORDER BY contribution DESC, term ASC) AS contributions
    FROM {{ deciding_terms }}
    GROUP BY example_index
),

label_lists AS (
    SELECT l.doc, list(c.class ORDER BY c.class) AS labels
    FROM main.fsel_labels AS l
    SEMI JOIN {{ examples }} AS e ON l.doc = e.doc
    INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
    GROUP BY l.doc
),

documents AS (
    SELECT
        e.*,
        d.id,
        d.text,
        if(e.confidence IS null, $max_mistake_bytes, $max_suspect_bytes)::BIGINT
        * length(d.text) // greatest(1, strlen(d.text)) AS max_length
    FROM main.fsel_documents AS d
    INNER JOIN {{ examples }} AS e ON d.doc = e.doc
)

SELECT
    d.id, l.labels, d.actual, d.predicted, d.confidence,
    coalesce(t.terms, []) AS terms,
    coalesce(t.contributions, []) AS contributions,
    s.text AS excerpt,
    if(contains(s.text, '…'), main.fsel_compose(left(d.text, d.max_length)), null) AS text,
    length(d.text) > d.max_length AS is_truncated
FROM documents AS d
INNER JOIN label_lists AS l ON d.doc = l.doc
LEFT JOIN term_lists AS t ON d.example_index = t.example_index
LEFT JOIN {{ snippets }} AS s ON d.example_index = s.snippet_index
ORDER BY d.example_index;
