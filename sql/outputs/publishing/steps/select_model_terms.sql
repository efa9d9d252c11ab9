-- Each class's k highest weights. kNN has no weights, and keeps the first k selected terms.
-- Most weights of a model with n-gram features are 0, so only its positive ones are sorted.
WITH public_rows AS (
    SELECT m.*
    FROM main.model_terms AS m
    SEMI JOIN {{ tables }}_public_terms AS t ON m.term = t.term
    WHERE NOT list_contains(main.fsel_feature_models(), m.model)
    UNION ALL
    SELECT m.*
    FROM main.model_terms AS m
    SEMI JOIN {{ tables }}_public_features AS f ON m.term = f.term
    WHERE list_contains(main.fsel_feature_models(), m.model) AND m.weight > 0
)

SELECT * FROM public_rows
QUALIFY row_number() OVER (PARTITION BY model, class ORDER BY weight DESC, rank ASC) <= $k
ORDER BY model ASC, class ASC, weight DESC, rank ASC
