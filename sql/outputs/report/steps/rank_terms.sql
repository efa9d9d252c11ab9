-- As `top_terms`, for several metrics at once.
-- The first metric lists $first_metric_k terms, the others $k.
WITH favoured_pairs AS MATERIALIZED (
    SELECT
        s.metric, s.min_tf, s.term_id, s.class_id, s.score, s.favours,
        s.a, s.t, s.in_class, s.with_term, s.df, s.df_c
    FROM main.fsel_score_pairs($metrics, $n, 'df', null, null) AS s
    SEMI JOIN {{ classes }} AS c ON s.class_id = c.class_id
    WHERE s.favours
),

-- Finding each list's lowest score first avoids sorting all the terms below it.
cutoffs AS (
    SELECT
        metric,
        class_id,
        CASE WHEN metric = $metrics[1] THEN $first_metric_k ELSE $k END AS depth,
        list_min(max(score::FLOAT, $first_metric_k)[:depth]) AS min_score
    FROM favoured_pairs
    GROUP BY metric, class_id
),

candidates AS (
    SELECT f.*
    FROM favoured_pairs AS f
    INNER JOIN cutoffs ON f.metric = cutoffs.metric AND f.class_id = cutoffs.class_id
    WHERE f.score::FLOAT >= cutoffs.min_score
)

SELECT r.metric, r.min_tf AS n, c.class_id, r.term_id, r.rank, r.score
FROM main.fsel_rank_pairs('candidates', null) AS r
INNER JOIN main.fsel_classes AS c ON r.class = c.class
INNER JOIN cutoffs ON r.metric = cutoffs.metric AND c.class_id = cutoffs.class_id
WHERE r.rank <= cutoffs.depth;
