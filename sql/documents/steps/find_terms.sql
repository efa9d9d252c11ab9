-- The terms of `batch` (code, term) that have an id already.
SELECT b.code, t.term_id
FROM {{ batch }} AS b
INNER JOIN main.fsel_terms AS t ON b.term = t.term;
