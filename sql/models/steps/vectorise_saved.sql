SELECT v.*
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_training_vectors($model_id) AS v;
