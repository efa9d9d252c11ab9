WITH postings AS (
    SELECT p.*
    FROM main.fsel_postings AS p
    SEMI JOIN {{ docs }} AS d ON p.doc = d.doc
)

SELECT v.model_id, v.doc, v.term_id, v.unit
FROM main.fsel_vectors('postings', $fit, null) AS v;
