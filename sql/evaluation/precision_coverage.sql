-- One row per calibrated model, predicted class (NULL: all) and confidence threshold, from
-- held-out folds.
CREATE VIEW main.precision_coverage AS
SELECT
    m.model AS model,
    c.class AS class,
    p.threshold AS threshold,
    p.docs AS docs,
    p.precision AS precision,
    p.coverage AS coverage,
    p.assured_precision AS assured_precision
FROM main.fsel_precision_curves(null) AS p
INNER JOIN main.fsel_saved_models AS m ON p.model_id = m.model_id
LEFT JOIN main.fsel_classes AS c ON p.class_id = c.class_id
ORDER BY m.model ASC, c.class ASC NULLS FIRST, p.threshold ASC;
