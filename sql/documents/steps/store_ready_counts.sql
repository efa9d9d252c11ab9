-- Stores the postings and lengths of `staged_counts`, whose terms have their ids.
INSERT INTO main.fsel_postings
SELECT s.rowid + $doc_offset AS doc, t.term_id, c.tf
FROM {{ staged_counts }} AS c
INNER JOIN {{ staged }} AS s ON c.id = s.id
INNER JOIN main.fsel_terms AS t ON c.term = t.term
ORDER BY s.rowid;

INSERT INTO main.fsel_lengths
SELECT s.rowid + $doc_offset AS doc, coalesce(sum(c.tf), 0) AS tokens
FROM {{ staged }} AS s
LEFT JOIN {{ staged_counts }} AS c ON s.id = c.id
GROUP BY s.rowid;
