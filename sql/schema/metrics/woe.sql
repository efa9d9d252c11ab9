-- Weight of evidence for text.
-- policy: sum
-- reference: Mladenić and Grobelnik 1999
-- advice: Frequent terms that shift the odds of the large classes.
SELECT
    *,
    (a + c) / t * (a + b) / t
    * abs(ln((a + 0.5) * (b + d + 0.5) / ((b + 0.5) * (a + c + 0.5)))) AS score
FROM cells
