-- The Gini index for text: squared recall times squared precision.
-- policy: sum
-- reference: Shang and others 2007
-- advice: Terms that are both common in a class and particular to it.
SELECT
    *,
    pow(tpr * a / (a + b), 2) AS score
FROM cells
