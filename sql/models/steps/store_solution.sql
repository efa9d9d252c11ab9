INSERT INTO {{ fit }}_weights
SELECT $model_id AS model_id, term_id, class_id, weight
FROM {{ weights }};

UPDATE {{ fit }}_classes SET intercept = solved.intercept
FROM {{ intercepts }} AS solved
WHERE {{ fit }}_classes.model_id = $model_id AND {{ fit }}_classes.class_id = solved.class_id;
