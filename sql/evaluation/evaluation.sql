-- One row per model and class, on the test documents or else cross-validated.
CREATE VIEW main.evaluation AS
WITH fsel_all_outcomes AS (
    SELECT * FROM main.fsel_evaluation_outcomes()
),

fsel_evaluated_models AS (
    SELECT DISTINCT model_id, model, method FROM fsel_all_outcomes
)

SELECT
    m.model AS model,
    c.class AS class,
    q.precision AS precision,
    q.recall AS recall,
    q.f1 AS f1,
    q.support AS support,
    q.true_positives AS true_positives,
    q.false_positives AS false_positives,
    q.false_negatives AS false_negatives,
    m.method AS method
FROM main.fsel_class_quality('fsel_all_outcomes') AS q
INNER JOIN fsel_evaluated_models AS m ON q.model_id = m.model_id
INNER JOIN main.fsel_classes AS c ON q.class_id = c.class_id
ORDER BY m.model, c.class;
