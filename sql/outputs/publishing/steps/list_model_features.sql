-- The n-gram features that may be published, and whether each is among a class's best k.
WITH ranked AS (
    SELECT
        m.term,
        row_number() OVER (
            PARTITION BY m.model, m.class ORDER BY m.weight DESC, m.rank ASC
        ) AS weight_rank
    FROM main.model_terms AS m
    WHERE list_contains(main.fsel_feature_models(), m.model) AND m.weight > 0
)

SELECT term, min(weight_rank) <= $k AS is_top FROM ranked
GROUP BY term;
