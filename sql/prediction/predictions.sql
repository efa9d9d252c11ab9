-- One row per model and test, unlabelled or cross-validated document (and class, if several).
CREATE VIEW main.predictions AS
SELECT
    m.model AS model,
    d.id AS id,
    c.class AS class,
    p.score AS score,
    p.matched_terms AS matched_terms,
    CASE WHEN hit.doc IS null THEN main.fsel_label_names(p.doc) ELSE c.class END AS actual,
    p.method AS method,
    p.confidence AS confidence
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_current_predictions() AS p
INNER JOIN main.fsel_saved_models AS m ON p.model_id = m.model_id
INNER JOIN main.fsel_documents AS d ON p.doc = d.doc
INNER JOIN main.fsel_classes AS c ON p.class_id = c.class_id
LEFT JOIN main.fsel_labels AS hit ON p.doc = hit.doc AND p.class_id = hit.class_id;
