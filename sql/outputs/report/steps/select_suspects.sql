-- The $max_count most suspect labels. With several labels, no single one is suspect.
SELECT d.doc, a.class_id AS actual, p.class_id AS predicted, s.confidence, true AS is_held_out
FROM main.suspect_labels AS s
INNER JOIN main.fsel_saved_models AS m ON s.model = m.model
INNER JOIN main.fsel_documents AS d ON s.id = d.id
INNER JOIN main.fsel_classes AS p ON s.predicted = p.class
LEFT JOIN main.fsel_classes AS a ON s.actual = a.class AND NOT m.is_multi_label
WHERE s.model = $model AND s.confidence IS NOT null
ORDER BY s.confidence::FLOAT DESC, s.id ASC
LIMIT $max_count;
