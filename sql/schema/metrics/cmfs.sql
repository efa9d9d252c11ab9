-- The term's smoothed share of the class, times the class's share of the term.
-- policy: max
-- reference: Yang, Liu, Zhu, Liu and Zhang 2012
-- advice: Naive Bayes, with stop words removed.
SELECT
    *,
    pow(tf_c + 1, 2) / ((f + k) * (w_c + v)) AS score
FROM cells
