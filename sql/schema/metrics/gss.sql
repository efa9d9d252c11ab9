-- The GSS coefficient: the covariance of term and class.
-- policy: max
-- reference: Galavotti, Sebastiani and Simi 2000
-- advice: Very small selections. It prefers frequent terms and large classes.
SELECT
    *,
    (a * d - b * c) / (t * t) AS score
FROM cells
