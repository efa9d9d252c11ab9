-- One row per repeated passage that keywords ignore, and class whose training documents have it.
CREATE VIEW main.boilerplate AS
SELECT b.passage AS passage, b.docs AS docs, c.class AS class, b.class_docs AS class_docs
FROM main.fsel_boilerplate_rows(main.fsel_has_keywords()) AS b
INNER JOIN main.fsel_classes AS c ON b.class_id = c.class_id
ORDER BY b.docs DESC, b.passage ASC, b.class_docs DESC, c.class ASC;
