-- Chi-squared on occurrences against the class's share of documents.
-- policy: sum
-- reference: scikit-learn's chi2
-- advice: To reproduce SelectKBest(chi2) on counts.
SELECT
    *,
    pow(tf_c - f * n_c / n, 2) / (f * n_c / n) AS score
FROM cells
