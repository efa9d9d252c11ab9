-- One row per document and term. A document with two labels has its counts under each.
WITH by_label AS (
    SELECT id, term, sum(tf)::INTEGER AS tf FROM {{ counts }}
    GROUP BY id, labels, term
)

SELECT
    b.id,
    b.term,
    CASE
        WHEN min(b.tf) = max(b.tf) THEN min(b.tf)
        ELSE error(format(
                'fsel: The document {} has different counts of one term under its labels.', b.id
            ))
    END AS tf
FROM by_label AS b
WHERE b.tf > 0
GROUP BY b.id, b.term;
