-- The distance of the class's mean count from the corpus's, times fcfs.
-- policy: max
-- reference: Yang, Liu, Qu and Liu; reconstructed from the paper's prose
-- advice: Proposed for unbalanced classes. Remove stop words first.
SELECT
    *,
    (tf_c / n_c - f / n) * (tf_c - f / k) AS score
FROM cells
