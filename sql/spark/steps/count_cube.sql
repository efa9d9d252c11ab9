-- The cube of one batch, with names in place of ids.
WITH postings AS (
    SELECT doc, term_id, tf FROM {{ postings }}
    UNION ALL
    SELECT doc, null AS term_id, tokens AS tf FROM {{ docs }}
),

labelled AS (
    SELECT doc, unnest(labels) AS class_id, unnest(labels) = labels[1] AS is_first
    FROM {{ docs }}
)

SELECT t.term, h.class_id AS class, h.tf, h.docs, h.first_docs
FROM main.fsel_histogram('postings', 'labelled') AS h
LEFT JOIN {{ terms }} AS t ON h.term_id = t.term_id;
