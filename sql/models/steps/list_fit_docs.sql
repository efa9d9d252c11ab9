-- One row per model of $model_ids and document of `docs`, in the columns of fsel_saved_docs.
WITH members AS (
    SELECT d.doc, d.id, list(l.class_id) AS class_ids
    FROM main.fsel_documents AS d
    INNER JOIN main.fsel_labels AS l ON d.doc = l.doc
    SEMI JOIN {{ docs }} AS t ON d.doc = t.doc
    GROUP BY d.doc, d.id
)

SELECT m.model_id, members.doc, members.id, members.class_ids
FROM (SELECT unnest($model_ids::INTEGER[]) AS model_id) AS m
CROSS JOIN members;
