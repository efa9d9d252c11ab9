SELECT c.class, s.intercept, s.threshold, s.precedence
FROM main.fsel_model_table('fsel_saved', 'classes', $model_id) AS s
INNER JOIN main.fsel_classes AS c ON s.class_id = c.class_id
ORDER BY c.class;
