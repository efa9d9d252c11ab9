-- A stale kNN model may hold the vectors of texts that were removed or replaced.
SELECT v.*
FROM main.tfidf AS v
INNER JOIN main.fsel_terms AS t ON v.term = t.term
SEMI JOIN main.fsel_postings AS p ON v.doc = p.doc AND t.term_id = p.term_id
