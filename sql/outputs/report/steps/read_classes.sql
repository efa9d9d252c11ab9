-- The $max_count largest classes, with the figures of $model.
SELECT ids.class_id, c.class, c.docs, c.test_docs, e.precision, e.recall, e.f1
FROM main.classes AS c
INNER JOIN main.fsel_classes AS ids ON c.class = ids.class
LEFT JOIN main.evaluation AS e ON c.class = e.class AND e.model = $model
ORDER BY c.docs DESC, c.class ASC
LIMIT $max_count;
