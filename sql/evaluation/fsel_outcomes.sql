-- Predicted and actual labels, both (model_id, doc, class_id): a row per class that either names.
CREATE MACRO main.fsel_outcomes(predicted, actual) AS TABLE
    SELECT
        coalesce(p.model_id, a.model_id) AS model_id,
        coalesce(p.doc, a.doc) AS doc,
        coalesce(p.class_id, a.class_id) AS class_id,
        p.doc IS NOT null AS is_predicted,
        a.doc IS NOT null AS is_actual
    FROM query_table(predicted) AS p
    FULL JOIN
        query_table(actual) AS a
        ON p.model_id = a.model_id AND p.doc = a.doc AND p.class_id = a.class_id;
