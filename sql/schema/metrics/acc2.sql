-- Balanced accuracy: the gap between the rates inside and outside the class.
-- policy: max
-- reference: Forman 2003
-- advice: The easiest score to explain: percentage points of difference.
SELECT
    *,
    abs(tpr - fpr) AS score
FROM cells
