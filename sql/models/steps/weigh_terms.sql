-- The selected terms with their weights.
WITH frequencies AS (
    SELECT c.term_id, sum(c.first_docs)::DOUBLE AS df
    FROM main.fsel_source_table($source, 'cube') AS c
    SEMI JOIN {{ selected }} AS t ON c.term_id = t.term_id
    GROUP BY c.term_id
),

settings AS MATERIALIZED (
    SELECT
        model_id,
        weighting,
        config['weight_metric'] AS weight_metric,
        config['weight_power']::DOUBLE AS weight_power
    FROM {{ fit }}_models
)

SELECT
    t.* EXCLUDE (weight),
    main.fsel_term_weight(
        m.weighting,
        f.df,
        (SELECT max(z.n) FROM main.fsel_source_table($source, 'sizes') AS z),
        pow(greatest(s.strength, 0), m.weight_power)
    )
        AS weight
FROM {{ selected }} AS t
INNER JOIN settings AS m ON t.model_id = m.model_id
INNER JOIN frequencies AS f ON t.term_id = f.term_id
LEFT JOIN {{ strengths }} AS s ON t.term_id = s.term_id AND m.weight_metric = s.metric;
