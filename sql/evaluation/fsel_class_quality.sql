-- One row per model and class that its outcomes name.
CREATE MACRO main.fsel_class_quality(outcomes) AS TABLE
    WITH fsel_class_counts AS (
        SELECT
            o.model_id, o.class_id,
            count(*) FILTER (WHERE o.is_actual) AS actual,
            count(*) FILTER (WHERE o.is_predicted) AS predicted,
            count(*) FILTER (WHERE o.is_actual AND o.is_predicted) AS true_positives
        FROM query_table(outcomes) AS o
        GROUP BY o.model_id, o.class_id
    )

    SELECT
        t.model_id, t.class_id,
        main.fsel_ratio(t.true_positives, t.predicted) AS precision,
        main.fsel_ratio(t.true_positives, t.actual) AS recall,
        main.fsel_f1(t.true_positives, t.predicted, t.actual) AS f1,
        t.actual AS support,
        t.true_positives,
        t.predicted - t.true_positives AS false_positives,
        t.actual - t.true_positives AS false_negatives
    FROM fsel_class_counts AS t;
