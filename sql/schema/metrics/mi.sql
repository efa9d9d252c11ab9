-- Pointwise mutual information, in bits.
-- policy: max
-- reference: Yang and Pedersen 1997
-- advice: Finds the terms that only one class uses, however rare. Raise n or min_df.
-- also: tf
SELECT
    *,
    CASE WHEN a > 0 THEN log2(a * t / ((a + b) * (a + c))) ELSE 0 END AS score
FROM cells
