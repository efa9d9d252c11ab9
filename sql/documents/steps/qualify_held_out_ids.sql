-- The files of a split data set often number their rows separately. If they do, each held-out id
-- gets its split as a prefix. Returns how many ids changed.
UPDATE {{ staged }} SET id = if(is_validation, 'validation/', 'test/') || id
WHERE is_test AND id IS NOT null AND EXISTS (
        SELECT 1 FROM {{ staged }} AS s
        WHERE s.id IS NOT null
        GROUP BY s.id
        HAVING count(DISTINCT s.is_test::INTEGER + s.is_validation::INTEGER) > 1
    );
