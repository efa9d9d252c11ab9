SELECT *
FROM main.fsel_class_scores($docs, $vectors, $neighbours::VARCHAR, $table_prefix, $model_id);
