-- acs: the mean of a class's unit vectors. centroid: that mean at length 1.
INSERT INTO {{ fit }}_weights
WITH lengths AS (
    SELECT model_id, class_id, sqrt(sum(total * total)) AS norm
    FROM {{ sums }}
    GROUP BY model_id, class_id
)

SELECT
    s.model_id,
    s.term_id,
    s.class_id,
    s.total / CASE m.classifier WHEN 'acs' THEN c.docs ELSE l.norm END AS weight
FROM {{ sums }} AS s
INNER JOIN {{ fit }}_models AS m ON s.model_id = m.model_id
INNER JOIN {{ fit }}_classes AS c ON s.model_id = c.model_id AND s.class_id = c.class_id
INNER JOIN lengths AS l ON s.model_id = l.model_id AND s.class_id = l.class_id
WHERE s.total > 0;
