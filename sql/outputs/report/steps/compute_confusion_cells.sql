-- Up to $max_count confusion cells that have a class of the page, each with up to 20 documents.
-- With several labels, each missed label is paired with each wrong one, or else with NULL.
WITH outcomes AS (
    SELECT * FROM main.fsel_evaluation_outcomes()
    WHERE model = $model
),

false_negatives AS (
    SELECT * FROM outcomes
    WHERE NOT is_predicted
),

false_positives AS (
    SELECT * FROM outcomes
    WHERE NOT is_actual
),

pairs AS (
    SELECT doc, class_id AS actual, class_id AS predicted FROM outcomes
    WHERE is_actual AND is_predicted
    UNION ALL
    SELECT coalesce(fn.doc, fp.doc) AS doc, fn.class_id AS actual, fp.class_id AS predicted
    FROM false_negatives AS fn
    FULL JOIN false_positives AS fp ON fn.doc = fp.doc
)

SELECT actual, predicted, count(*) AS docs, min(doc, 20) AS example_docs
FROM pairs
WHERE actual IN (SELECT c.class_id FROM {{ classes }} AS c)
    OR predicted IN (SELECT c.class_id FROM {{ classes }} AS c)
GROUP BY actual, predicted
ORDER BY docs DESC, actual ASC, predicted ASC
LIMIT $max_count;
