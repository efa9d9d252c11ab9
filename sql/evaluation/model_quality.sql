-- One row per evaluated model, on the test documents or else cross-validated.
CREATE VIEW main.model_quality AS
WITH fsel_tested AS MATERIALIZED (
    SELECT DISTINCT model_id, doc FROM main.fsel_evaluation_predictions()
    WHERE method = 'test'
),

fsel_candidates AS MATERIALIZED (
    SELECT * FROM main.fsel_propose_test_copies('fsel_tested', 'fsel_postings', 'fsel_terms')
),

fsel_copy_counts AS (
    SELECT model_id, count(*) AS docs
    FROM main.fsel_test_copies('fsel_tested', 'fsel_candidates', 'fsel_documents', 'fsel_postings')
    GROUP BY model_id
)

SELECT
    q.model AS model,
    q.method AS method,
    q.docs AS docs,
    q.accuracy AS accuracy,
    q.micro_f1 AS micro_f1,
    q.macro_f1 AS macro_f1,
    q.also_in_training AS also_in_training,
    q.stale AS stale
FROM main.fsel_model_quality('fsel_copy_counts') AS q
ORDER BY q.model;
