-- A sample of held-out scores with their labels, by document: enough to fit two parameters.
WITH sampled AS (
    SELECT d.doc, row_number() OVER (ORDER BY md5(d.id)) AS ordinal
    FROM main.fsel_documents AS d
    SEMI JOIN {{ scores }} AS s ON d.doc = s.doc
    QUALIFY ordinal <= $max_docs
)

SELECT
    sampled.ordinal, s.multiplicity,
    s.score - coalesce(s.threshold, 0) AS score,
    l.doc IS NOT null AS is_actual
FROM {{ scores }} AS s
INNER JOIN sampled ON s.doc = sampled.doc
LEFT JOIN main.fsel_labels AS l ON s.doc = l.doc AND s.class_id = l.class_id
ORDER BY sampled.ordinal, s.precedence;
