SELECT * FROM main.fsel_model_table($table_prefix, $part, $model_id);
