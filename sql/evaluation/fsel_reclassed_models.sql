-- The models whose classes have been renamed, merged or split: a document that trained one now has
-- a class that it lacks, or has left a class that no longer exists.
CREATE MACRO main.fsel_reclassed_models() AS TABLE
    WITH fsel_stale_docs AS (
        SELECT s.model_id, s.id, s.class_ids
        FROM main.fsel_saved_docs AS s
        INNER JOIN main.fsel_saved_models AS m ON s.model_id = m.model_id
        INNER JOIN main.fsel_database AS db ON m.training_version <> db.training_version
    )

    SELECT DISTINCT s.model_id
    FROM fsel_stale_docs AS s
    INNER JOIN main.fsel_documents AS d ON s.id = d.id
    INNER JOIN main.fsel_labels AS l ON d.doc = l.doc
    LEFT JOIN main.fsel_saved_classes AS c ON s.model_id = c.model_id AND l.class_id = c.class_id
    WHERE c.class_id IS null
        OR NOT list_has_all((SELECT list(z.class_id) FROM main.fsel_sizes AS z), s.class_ids);
