-- The rows of detect_drift within $fdr: the strongest $k of each period, kind and direction.
SELECT
    period, kind, direction, share, other_share,
    if(kind = 'term', left(main.spelling(name), 100), name) AS name
FROM (
    SELECT * FROM {{ drift }}
    WHERE q_value <= $fdr
    QUALIFY
        row_number() OVER (PARTITION BY period, kind, direction ORDER BY score DESC, name ASC) <= $k
)
ORDER BY period ASC, direction DESC, score DESC, name ASC;
