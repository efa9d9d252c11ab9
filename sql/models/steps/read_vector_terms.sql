SELECT * FROM main.fsel_vector_terms($model_id)
ORDER BY rank;
