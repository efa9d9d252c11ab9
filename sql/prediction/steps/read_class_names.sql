SELECT c.class
FROM main.fsel_model_table($table_prefix, 'classes', $model_id) AS s
INNER JOIN main.fsel_classes AS c ON s.class_id = c.class_id
ORDER BY c.class;
