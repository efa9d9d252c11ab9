-- The macro-F1 of the model $model_id by each method for which it has stored predictions.
-- The macros group by model_id, which here holds the method.
WITH predictions AS (
    SELECT p.method AS model_id, p.doc, p.class_id
    FROM main.fsel_current_predictions() AS p
    WHERE p.model_id = $model_id AND p.method IN ('test', 'cross-validation')
),

actual_labels AS (
    SELECT DISTINCT p.model_id, p.doc, l.class_id
    FROM predictions AS p
    INNER JOIN main.fsel_labels AS l ON p.doc = l.doc
),

outcomes AS (
    SELECT * FROM main.fsel_outcomes('predictions', 'actual_labels')
)

SELECT model_id AS method, macro_f1 FROM main.fsel_quality('outcomes')
ORDER BY method;
