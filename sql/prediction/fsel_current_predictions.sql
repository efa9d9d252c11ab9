-- The stored predictions that still apply, with how each was made.
CREATE MACRO main.fsel_current_predictions() AS TABLE
    SELECT
        p.*,
        CASE
            WHEN l.doc IS null THEN 'unlabelled'
            WHEN l.trains THEN 'cross-validation'
            WHEN NOT l.trains THEN 'test'
            ELSE 'validation'
        END AS method
    FROM main.fsel_predictions AS p
    LEFT JOIN main.fsel_labels AS l ON p.doc = l.doc AND l.is_first
    WHERE p.is_cross_validated OR l.trains IS NOT true;
