-- For each curve, the point with the most coverage at each of $precisions; NULL if none reaches it.
WITH targets AS (
    SELECT unnest($precisions) AS min_precision
),

best_points AS (
    SELECT
        c.class,
        t.min_precision,
        max(c.coverage) FILTER (WHERE c.assured_precision >= t.min_precision) AS coverage,
        min(c.threshold) FILTER (WHERE c.assured_precision >= t.min_precision) AS threshold
    FROM {{ curves }} AS c
    CROSS JOIN targets AS t
    GROUP BY c.class, t.min_precision
)

SELECT
    class,
    list(coverage ORDER BY min_precision) AS coverages,
    list(threshold ORDER BY min_precision) AS thresholds
FROM best_points
GROUP BY class
ORDER BY class NULLS FIRST;
