SELECT term, weight FROM main.fsel_model_table('fsel_saved', 'terms', $model_id)
ORDER BY rank;
