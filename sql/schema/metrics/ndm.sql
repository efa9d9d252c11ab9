-- The normalised difference measure: the gap between the rates, over the smaller one.
-- policy: max
-- reference: Rehman, Javed and Babri 2017
-- advice: Terms that are nearly absent on one side.
SELECT
    *,
    abs(tpr - fpr) / greatest(least(tpr, fpr), 1 / t) AS score
FROM cells
