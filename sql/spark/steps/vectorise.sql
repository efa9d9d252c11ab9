-- One batch's unit vectors under the model that is being fitted.
WITH postings AS (
    SELECT p.doc, t.term_id, p.tf
    FROM {{ postings }} AS p
    INNER JOIN {{ terms }} AS b ON p.term_id = b.term_id
    INNER JOIN {{ fit }}_terms AS t ON b.term = t.term
)

SELECT doc, term_id, unit FROM main.fsel_vectors('postings', $fit, null);
