-- The NGL coefficient: the signed root of chi-squared.
-- policy: max
-- reference: Ng, Goh and Low 1997
-- advice: As chi2, when only the terms that speak for a class should be selected.
SELECT
    *,
    sqrt(t) * (a * d - b * c) / sqrt((a + b) * (c + d) * (a + c) * (b + d)) AS score
FROM cells
