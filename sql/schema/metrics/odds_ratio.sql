-- The log odds ratio, with a half added to each cell.
-- policy: max
-- reference: Mladenić and Grobelnik 1999
-- advice: The size of an effect whatever its frequency. It weights the default classifier.
SELECT
    *,
    ln((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5))) AS score
FROM cells
