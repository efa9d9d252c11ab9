-- The share by period of $max_count classes: those that changed within $fdr, then the largest.
WITH shares AS (
    SELECT * FROM {{ drift }}
    WHERE kind = 'class'
),

charted_classes AS (
    SELECT
        name,
        row_number() OVER (
            ORDER BY
                max(score) FILTER (WHERE q_value <= $fdr) DESC NULLS LAST, sum(docs) DESC, name ASC
        ) AS class_rank
    FROM shares
    GROUP BY name
)

SELECT s.name AS class, map(list(s.period), list(s.share)) AS shares
FROM shares AS s
INNER JOIN charted_classes AS c ON s.name = c.name AND c.class_rank <= $max_count
GROUP BY s.name, c.class_rank
ORDER BY c.class_rank;
