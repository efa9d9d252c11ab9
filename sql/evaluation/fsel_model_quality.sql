-- The rows of `model_quality`, given the near copies' `copy_counts` (model_id, docs).
CREATE MACRO main.fsel_model_quality(copy_counts) AS TABLE
    WITH fsel_all_outcomes AS MATERIALIZED (
        SELECT * FROM main.fsel_evaluation_outcomes()
    ),

    fsel_evaluated_models AS (
        SELECT DISTINCT model_id, method FROM fsel_all_outcomes
    )

    SELECT
        m.model, e.method, q.docs, q.accuracy, q.micro_f1, q.macro_f1,
        coalesce(copies.docs, 0) AS also_in_training,
        main.fsel_is_stale(m, db) AS stale
    FROM main.fsel_quality('fsel_all_outcomes') AS q
    INNER JOIN fsel_evaluated_models AS e ON q.model_id = e.model_id
    INNER JOIN main.fsel_saved_models AS m ON q.model_id = m.model_id
    CROSS JOIN main.fsel_database AS db
    LEFT JOIN query_table(copy_counts) AS copies ON q.model_id = copies.model_id;
