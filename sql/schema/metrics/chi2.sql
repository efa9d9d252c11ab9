-- Chi-squared: how far the term and the class are from independent.
-- policy: max
-- reference: Yang and Pedersen 1997
-- advice: The usual first choice. With small classes it overrates rare terms; set min_df.
-- also: tf
-- test: chi-squared, one degree of freedom
SELECT
    *,
    t * (a * d - b * c) * (a * d - b * c) / ((a + b) * (c + d) * (a + c) * (b + d)) AS score
FROM cells
