-- The outcomes of $model_id on the documents that also evaluate $other_id, by the same method and
-- with the same labels.
WITH outcomes AS MATERIALIZED (
    SELECT * FROM main.fsel_evaluation_outcomes()
    WHERE model_id IN ($model_id, $other_id)
),

labelled AS (
    SELECT model_id, doc, method, list_sort(list(class_id) FILTER (WHERE is_actual)) AS class_ids
    FROM outcomes
    GROUP BY model_id, doc, method
),

shared AS (
    SELECT a.doc
    FROM labelled AS a
    SEMI JOIN labelled AS b
        ON a.doc = b.doc AND a.method = b.method AND a.class_ids = b.class_ids
            AND b.model_id = $other_id
    WHERE a.model_id = $model_id
)

SELECT o.doc, d.id, c.class, o.is_actual, o.is_predicted, o.method
FROM outcomes AS o
SEMI JOIN shared ON o.doc = shared.doc
INNER JOIN main.fsel_documents AS d ON o.doc = d.doc
INNER JOIN main.fsel_classes AS c ON o.class_id = c.class_id
WHERE o.model_id = $model_id;
