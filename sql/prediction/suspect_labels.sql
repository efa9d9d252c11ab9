-- One row per model and training document that cross-validation puts in another class.
CREATE VIEW main.suspect_labels AS
SELECT
    m.model AS model,
    d.id AS id,
    main.fsel_label_names(p.doc) AS actual,
    c.class AS predicted,
    p.confidence AS confidence,
    CASE WHEN NOT d.is_counted THEN d.text END AS text
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_current_predictions() AS p
ANTI JOIN main.fsel_labels AS hit ON p.doc = hit.doc AND p.class_id = hit.class_id
INNER JOIN main.fsel_saved_models AS m ON p.model_id = m.model_id
INNER JOIN main.fsel_documents AS d ON p.doc = d.doc
INNER JOIN main.fsel_classes AS c ON p.class_id = c.class_id
WHERE p.method = 'cross-validation' AND p.matched_terms > 0
ORDER BY m.model ASC, p.confidence::FLOAT DESC, d.id ASC;
