-- Naive Bayes scores grow with a text's length, so they get no weight.
UPDATE main.fsel_saved_models
SET
    score_weight = (
        SELECT main.fsel_ratio(1, stddev_pop(s.best_score)) FROM {{ sample_docs }} AS s
    ) * (weighting <> 'counts')::INTEGER
WHERE model_id = $model_id;

UPDATE main.fsel_saved_models
SET
    outlier_quantiles = (
        SELECT
            quantile_disc(
                main.fsel_outlier_score(
                    s.best_score, m.score_weight, s.matched_terms, s.term_count
                ),
                list_transform(range(1, 201), lambda fsel_step: fsel_step / 200)
            )
        FROM {{ sample_docs }} AS s
        INNER JOIN main.fsel_saved_models AS m ON m.model_id = $model_id
    )
WHERE model_id = $model_id;
