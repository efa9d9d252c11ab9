-- One row per term in a training document and label; an empty document has one with a NULL term.
CREATE VIEW main.term_counts AS
SELECT t.term AS term, c.class AS class, l.doc AS doc, p.tf AS tf
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_labels AS l
INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
INNER JOIN main.fsel_postings AS p ON l.doc = p.doc
INNER JOIN main.fsel_terms AS t ON p.term_id = t.term_id
WHERE l.trains
UNION ALL
SELECT null AS term, c.class AS class, l.doc AS doc, 0 AS tf
FROM main.fsel_labels AS l
INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
INNER JOIN main.fsel_lengths AS lengths ON l.doc = lengths.doc
WHERE l.trains AND lengths.tokens = 0;
