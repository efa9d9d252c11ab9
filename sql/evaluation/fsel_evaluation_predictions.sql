-- The predictions that evaluate each model: its test documents', or else the cross-validated ones.
-- Test labels say nothing of a model that was trained with other classes.
CREATE MACRO main.fsel_evaluation_predictions() AS TABLE
    WITH fsel_eligible AS (
        SELECT p.model_id, p.doc, p.class_id, 'cross-validation' AS method
        FROM main.fsel_predictions AS p
        WHERE p.is_cross_validated
        UNION ALL
        SELECT p.model_id, p.doc, p.class_id, p.method
        FROM main.fsel_current_predictions() AS p
        ANTI JOIN main.fsel_reclassed_models() AS r ON p.model_id = r.model_id
        WHERE p.method = 'test'
    )

    SELECT p.* FROM fsel_eligible AS p
    QUALIFY p.method = max(p.method) OVER (PARTITION BY p.model_id);
