-- One row per config among the finished $cells, over all their seeds and folds; best first.
-- Folds share training documents, so variances have the correction of Nadeau and Bengio (2003).
WITH runs AS MATERIALIZED (
    SELECT * FROM main.sweeps
    WHERE list_contains($cells, cell)
),

configs AS (
    SELECT
        classifier,
        features,
        selector,
        metric,
        basis,
        n,
        k,
        policy,
        weighting,
        c,
        alpha,
        neighbours,
        round(avg(terms))::BIGINT AS terms,
        avg(accuracy) AS accuracy,
        avg(micro_f1) AS micro_f1,
        avg(macro_f1) AS macro_f1,
        stddev_samp(macro_f1) AS macro_f1_std,
        settings,
        arg_min(cell, list_position($cells, cell)) AS cell,
        count(*) - 1 AS degrees_of_freedom,
        sqrt(1 / count(*) + 1 / (max(folds) - 1)) AS correction
    FROM runs
    GROUP BY ALL
),

ranked AS MATERIALIZED (
    SELECT
        *,
        row_number() OVER (
            ORDER BY macro_f1::FLOAT DESC, terms ASC, list_position($cells, cell) ASC
        ) AS rank
    FROM configs
),

differences AS (
    SELECT
        r.settings,
        avg(best.macro_f1 - r.macro_f1) AS difference,
        stddev_samp(best.macro_f1 - r.macro_f1) AS difference_std
    FROM runs AS r
    INNER JOIN runs AS best ON r.seed = best.seed AND r.fold = best.fold
    SEMI JOIN ranked ON best.settings = ranked.settings AND ranked.rank = 1
    GROUP BY r.settings
)

SELECT
    r.* EXCLUDE (correction, rank),
    r.macro_f1_std * r.correction AS standard_error,
    if(abs(d.difference) < 1e-12, 0, d.difference / (d.difference_std * r.correction))
        AS t_statistic
FROM ranked AS r
LEFT JOIN differences AS d ON r.settings = d.settings
ORDER BY r.rank;
