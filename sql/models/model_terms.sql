-- One row per model, selected term and class. Above 200 classes, only the weights that are not 0.
CREATE VIEW main.model_terms AS
WITH fsel_sparse_models AS (
    SELECT s.model_id
    FROM main.fsel_saved_classes AS s
    SEMI JOIN main.fsel_saved_models AS m ON s.model_id = m.model_id AND m.max_neighbors IS null
    GROUP BY s.model_id
    HAVING count(*) > 200
),

fsel_dense_classes AS (
    SELECT c.model_id, c.class_id FROM main.fsel_saved_classes AS c
    ANTI JOIN fsel_sparse_models AS m ON c.model_id = m.model_id
),

fsel_weights AS (
    SELECT w.model_id, w.term_id, w.class_id, w.weight FROM main.fsel_saved_weights AS w
    UNION ALL
    SELECT t.model_id, t.term_id, s.class_id, 0 AS weight
    FROM main.fsel_saved_terms AS t
    INNER JOIN fsel_dense_classes AS s ON t.model_id = s.model_id
    ANTI JOIN
        main.fsel_saved_weights AS w
        ON t.model_id = w.model_id AND t.term_id = w.term_id AND s.class_id = w.class_id
)

SELECT
    m.model AS model,
    t.term AS term,
    c.class AS class,
    CASE WHEN m.max_neighbors IS null THEN w.weight END AS weight,
    t.weight AS term_weight,
    t.score AS score,
    t.rank AS rank
FROM fsel_weights AS w
INNER JOIN main.fsel_saved_models AS m ON w.model_id = m.model_id
INNER JOIN main.fsel_saved_terms AS t ON w.model_id = t.model_id AND w.term_id = t.term_id
INNER JOIN main.fsel_classes AS c ON w.class_id = c.class_id;
