INSERT INTO main.fsel_predictions
WITH held AS (
    SELECT * REPLACE ($model_id AS model_id) FROM {{ scores }}
),

with_confidence AS (
    SELECT * FROM main.fsel_add_confidence('held', $model)
),

-- A softmax counts each sampled score once, so this is 1 unless some stand for others.
totals AS (
    SELECT doc, sum(multiplicity * confidence) / sum(confidence) AS total
    FROM with_confidence
    WHERE threshold IS null
    GROUP BY doc
)

SELECT
    p.model_id,
    p.doc,
    p.class_id,
    p.score,
    p.matched_terms,
    p.confidence / coalesce(t.total, 1) AS confidence,
    true AS is_cross_validated
FROM main.fsel_decide_classes('with_confidence', 1) AS p
LEFT JOIN totals AS t ON p.doc = t.doc;
