-- What the load of `changed` brought.
WITH spellings AS (
    SELECT list(class ORDER BY class) AS case_variants
    FROM main.classes
    GROUP BY lower(class)
    HAVING count(*) > 1
)

SELECT
    (SELECT min(s.case_variants) FROM spellings AS s) AS case_variants,
    count(*) AS added,
    count(*) FILTER (WHERE len(c.labels) > 0 AND NOT c.is_test) AS train,
    count(*) FILTER (WHERE len(c.labels) > 0 AND c.is_test AND NOT c.is_validation) AS test,
    count(*) FILTER (WHERE len(c.labels) > 0 AND c.is_validation) AS validation,
    count(*) FILTER (WHERE len(c.labels) = 0) AS unlabelled,
    count(*) FILTER (WHERE l.tokens = 0) AS empty,
    (
        SELECT count(*) - count(DISTINCT hash(s.text)) FROM {{ staged }} AS s
        WHERE s.text <> '')
        AS duplicates
FROM {{ changed }} AS c
INNER JOIN main.fsel_lengths AS l ON c.doc = l.doc;
