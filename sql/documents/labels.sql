-- One row per document and label.
CREATE VIEW main.labels AS
SELECT l.doc AS doc, c.class AS class
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_labels AS l
INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id;
