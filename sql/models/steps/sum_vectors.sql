-- The sum of each class's unit vectors, for the models in $model_ids.
SELECT v.model_id, v.term_id, l.class_id, sum(v.unit) AS total
FROM {{ fit }}_vectors AS v
INNER JOIN main.fsel_labels AS l ON v.doc = l.doc
WHERE list_contains($model_ids, v.model_id)
GROUP BY v.model_id, v.term_id, l.class_id;
