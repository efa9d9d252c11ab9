-- The held-out scores of each class, and of all classes (class_id NULL), reduced to what the choice
-- of thresholds needs. F1 can peak only at a true label's score, so the scores between two such
-- become one row for each fold, with their count and their maximum.
WITH labelled AS MATERIALIZED (
    SELECT
        s.model_id, s.fold, s.multiplicity,
        unnest([s.class_id, -1]) AS class_id,
        s.score::FLOAT::DOUBLE AS score,
        l.doc IS NOT null AS is_actual
    FROM {{ scores }} AS s
    LEFT JOIN main.fsel_labels AS l ON s.doc = l.doc AND s.class_id = l.class_id
),

bounds AS (
    SELECT DISTINCT model_id, class_id, score FROM labelled
    WHERE is_actual
)

SELECT
    s.model_id, s.fold,
    nullif(s.class_id, -1) AS class_id,
    max(s.score) AS score,
    sum(s.multiplicity)::BIGINT AS docs,
    count(*) FILTER (WHERE s.is_actual) AS true_positives
FROM labelled AS s
ASOF LEFT JOIN bounds AS b
    ON s.model_id = b.model_id AND s.class_id = b.class_id AND s.score >= b.score
GROUP BY s.model_id, s.fold, s.class_id, b.score, s.score = b.score;
