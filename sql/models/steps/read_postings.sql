SELECT p.doc, p.term_id, p.tf
FROM main.fsel_postings AS p
SEMI JOIN {{ docs }} AS d ON p.doc = d.doc
SEMI JOIN {{ terms }} AS t ON p.term_id = t.term_id;
