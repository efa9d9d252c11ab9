-- The distinguishing feature selector.
-- policy: sum
-- reference: Uysal and Gunal 2012
-- advice: Terms that are frequent in one class and rare in all others.
SELECT
    *,
    a / (a + b) / (2 - tpr + fpr) AS score
FROM cells
