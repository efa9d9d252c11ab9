-- The rows of precision_coverage for $model: of all classes (class NULL), and of those shown.
SELECT p.class, p.threshold, p.precision, p.assured_precision, p.coverage
FROM main.precision_coverage AS p
WHERE p.model = $model
    AND (p.class IS null OR p.class IN (SELECT c.class FROM {{ classes }} AS c));
