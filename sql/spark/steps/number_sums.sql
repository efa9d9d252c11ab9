-- The cluster's sums of unit vectors, in the columns of models/steps/sum_vectors.
SELECT 0 AS model_id, s.term_id, c.class_id, s.total
FROM {{ totals }} AS s
INNER JOIN main.fsel_classes AS c ON s.class = c.class;
