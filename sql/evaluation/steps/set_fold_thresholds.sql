-- A fold's thresholds come from the other folds, so that its figures owe nothing to its labels.
UPDATE {{ scores }} SET threshold = thresholds.threshold
FROM (
    WITH other_folds AS (
        SELECT * FROM {{ score_groups }} AS s
        WHERE s.fold <> $fold
    )

    SELECT * FROM main.fsel_thresholds('other_folds')
) AS thresholds
WHERE {{ scores }}.fold = $fold
    AND {{ scores }}.model_id = thresholds.model_id
    AND {{ scores }}.class_id = thresholds.class_id;
