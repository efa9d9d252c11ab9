SELECT DISTINCT model_id, doc
FROM main.fsel_evaluation_predictions()
WHERE method = 'test' AND model_id = coalesce($model_id, model_id);
