SELECT term_id, term, weight FROM main.fsel_model_table($table_prefix, 'terms', $model_id)
ORDER BY model_id, rank;
