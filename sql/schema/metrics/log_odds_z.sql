-- The z-score of the log odds ratio, with the corpus as prior.
-- policy: max
-- reference: Monroe, Colaresi and Quinn 2008
-- advice: Comparing how two groups speak, frequent words included.
SELECT
    *,
    CASE
        WHEN f < w
            THEN (
                ln((tf_c + f / 100) / (w_c + w / 100 - tf_c - f / 100))
                - ln((f - tf_c + f / 100) / (w - w_c + w / 100 - (f - tf_c) - f / 100))
            ) / sqrt(1 / (tf_c + f / 100) + 1 / (f - tf_c + f / 100))
    END AS score
FROM cells
