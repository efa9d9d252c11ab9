-- The (doc, term, tf) counts of the examples. Each term is its own word, with the share 1.
SELECT p.doc, t.term, p.tf, t.term AS word, 1::DOUBLE AS share
FROM main.fsel_postings AS p
SEMI JOIN {{ examples }} AS e ON p.doc = e.doc
INNER JOIN main.fsel_terms AS t ON p.term_id = t.term_id;
