-- Orthogonal centroid selection: how far the class's mean count is from the corpus's.
-- policy: sum
-- reference: Yan and others 2005
-- advice: Centroid classifiers, with stop words removed.
SELECT
    *,
    n_c / n * pow(tf_c / n_c - f / n, 2) AS score
FROM cells
