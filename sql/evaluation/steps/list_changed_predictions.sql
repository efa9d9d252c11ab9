-- The documents to which two models give different classes. Each input is (doc, class).
WITH combined AS (
    SELECT doc, class, 'actual' AS side FROM {{ actual }}
    UNION ALL
    SELECT doc, class, 'a' AS side FROM {{ a }}
    UNION ALL
    SELECT doc, class, 'b' AS side FROM {{ b }}
),

by_doc AS (
    SELECT
        doc,
        string_agg(class, ', ' ORDER BY class) FILTER (WHERE side = 'actual') AS actual,
        string_agg(class, ', ' ORDER BY class) FILTER (WHERE side = 'a') AS predicted_a,
        string_agg(class, ', ' ORDER BY class) FILTER (WHERE side = 'b') AS predicted_b
    FROM combined
    GROUP BY doc
)

SELECT
    d.id, p.actual, p.predicted_a, p.predicted_b,
    CASE p.actual WHEN p.predicted_a THEN 'a' WHEN p.predicted_b THEN 'b' END AS correct
FROM by_doc AS p
INNER JOIN {{ docs }} AS d ON p.doc = d.doc
WHERE p.predicted_a <> p.predicted_b
ORDER BY p.doc;
