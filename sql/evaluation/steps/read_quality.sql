SELECT method, docs, accuracy, micro_f1, macro_f1, also_in_training
FROM main.fsel_model_quality($copy_counts)
WHERE model = $model;
