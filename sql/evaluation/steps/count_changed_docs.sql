-- The documents that trained a model and have been removed, replaced or relabelled since.
WITH current_labels AS (
    SELECT doc, list_sort(list(class_id)) AS class_ids FROM main.fsel_labels
    GROUP BY doc
)

SELECT
    count(*) AS changed_count,
    (
        SELECT m.has_redefined_metric FROM main.fsel_saved_models AS m
        WHERE m.model_id = $model_id
    ) AS has_redefined_metric
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_saved_docs AS d
LEFT JOIN current_labels AS l ON d.doc = l.doc
WHERE d.model_id = $model_id AND list_sort(d.class_ids) IS DISTINCT FROM l.class_ids;
