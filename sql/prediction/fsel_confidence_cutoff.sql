-- One row: the confidence that both limits require, or NULL if neither is set.
CREATE MACRO main.fsel_confidence_cutoff(model, min_confidence, min_precision) AS TABLE
    WITH fsel_by_confidence AS (
        SELECT min_confidence::DOUBLE AS cutoff
    ),

    fsel_by_precision AS (
        SELECT
            greatest(min_confidence::DOUBLE, coalesce(
                min(p.threshold) FILTER (WHERE p.assured_precision >= min_precision),
                error(format(
                    'fsel: min_precision is {}, but the held-out predictions assure only {:.3f}.',
                    min_precision::DOUBLE, floor(1000 * max(p.assured_precision)) / 1000
                ))
            )) AS cutoff
        FROM main.fsel_precision_curves(main.fsel_model_id(model)) AS p
        WHERE p.class_id IS null
    )

    SELECT c.cutoff
    FROM main.fsel_require(coalesce(
            main.fsel_validate_fraction('min_confidence', min_confidence),
            main.fsel_validate_fraction('min_precision', min_precision),
            CASE
                WHEN coalesce(min_confidence, min_precision) IS NOT null
                    AND NOT list_contains(main.fsel_calibrated_models(), model)
                    THEN 'This model has no confidence yet. Run calibrate on it first.'
            END
        ))
    CROSS JOIN query_table(
        CASE WHEN min_precision IS null THEN 'fsel_by_confidence' ELSE 'fsel_by_precision' END
    ) AS c;
