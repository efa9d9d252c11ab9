-- The log-likelihood ratio.
-- policy: max
-- reference: Dunning 1993
-- advice: For significance: its p-values hold better than chi2's on rare terms.
-- test: chi-squared, one degree of freedom
SELECT
    *,
    2 * t * ln(2) * main.fsel_mutual_information(a, b, c, d, t) AS score
FROM cells
