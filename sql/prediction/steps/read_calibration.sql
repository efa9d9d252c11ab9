-- What one text needs of fsel_add_confidence, fsel_add_novelty and fsel_is_novel.
SELECT
    m.slope,
    m.score_weight,
    main.fsel_outlier_score(0, 0, 0, 1) AS unmatched_weight,
    m.outlier_quantiles::FLOAT[] AS quantiles,
    -- For each number of quantiles below a text's outlier score.
    list_transform(
        range(len(m.outlier_quantiles) + 1),
        lambda fsel_count: main.fsel_is_novel(fsel_count / len(m.outlier_quantiles))
    ) AS is_novel
FROM main.fsel_saved_models AS m
WHERE m.model_id = $model_id;
