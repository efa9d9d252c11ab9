-- A model's training documents in id order, in which solvers take them and neighbours tie.
SELECT doc, id, class_ids FROM main.fsel_model_table($table_prefix, 'docs', $model_id)
ORDER BY id;
