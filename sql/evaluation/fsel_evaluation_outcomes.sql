-- The outcomes that evaluate each model, with its name and the method.
-- Cross-validated predictions are compared with the labels that the model was trained on.
CREATE MACRO main.fsel_evaluation_outcomes() AS TABLE
    WITH fsel_predicted AS MATERIALIZED (
        SELECT * FROM main.fsel_evaluation_predictions()
    ),

    fsel_evaluated AS (
        SELECT DISTINCT model_id, doc, method FROM fsel_predicted
    ),

    fsel_actual AS (
        SELECT e.model_id, e.doc, l.class_id
        FROM fsel_evaluated AS e
        INNER JOIN main.fsel_labels AS l ON e.doc = l.doc AND e.method = 'test'
        UNION ALL
        SELECT e.model_id, e.doc, unnest(d.class_ids) AS class_id
        FROM fsel_evaluated AS e
        INNER JOIN main.fsel_saved_docs AS d ON e.model_id = d.model_id AND e.doc = d.doc
    ),

    fsel_methods AS (
        SELECT DISTINCT model_id, method FROM fsel_evaluated
    )

    SELECT o.*, m.model, m.is_multi_label, j.method
    FROM main.fsel_outcomes('fsel_predicted', 'fsel_actual') AS o
    INNER JOIN main.fsel_saved_models AS m ON o.model_id = m.model_id
    INNER JOIN fsel_methods AS j ON o.model_id = j.model_id;
