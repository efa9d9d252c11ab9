SELECT slope, shift, score_weight, outlier_quantiles
FROM main.fsel_model_table('fsel_saved', 'models', $model_id);
