SELECT count(*) > 0 AS is_evaluated FROM main.fsel_evaluation_predictions()
WHERE model_id = $model_id;
