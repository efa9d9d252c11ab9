-- One row per config, in the columns of fsel_saved_models.
SELECT * FROM main.fsel_saved_models
WHERE false
UNION ALL BY NAME
SELECT
    r.model_id,
    r.config['classifier'] AS classifier,
    r.config['weighting'] AS weighting,
    r.config,
    $is_multi_label::BOOLEAN AS is_multi_label,
    CASE r.config['classifier']
        WHEN 'knn' THEN r.config['neighbours']::INTEGER
        WHEN 'knn_dynamic' THEN (SELECT max(c.docs) FROM {{ fit }}_classes AS c)
    END AS max_neighbors,
    db.training_version,
    false AS has_redefined_metric
FROM {{ configs }} AS r
CROSS JOIN main.fsel_database AS db;
