-- Gives the fitted models the thresholds of all folds.
-- A class that no fold scored gets the pooled one.
WITH updates AS (
    SELECT
        c.model_id,
        c.class_id,
        coalesce(t.threshold, max(t.pooled) OVER (PARTITION BY c.model_id)) AS threshold
    FROM {{ fit }}_classes AS c
    LEFT JOIN main.fsel_thresholds($score_groups) AS t
        ON c.model_id = t.model_id AND c.class_id = t.class_id
)

UPDATE {{ fit }}_classes AS fitted SET threshold = updates.threshold
FROM updates
WHERE fitted.model_id = updates.model_id AND fitted.class_id = updates.class_id;
