-- The classes that the cells or the examples name, beyond those that the page shows.
SELECT c.class_id, c.class
FROM main.fsel_classes AS c
ANTI JOIN {{ classes }} AS shown ON c.class_id = shown.class_id
WHERE c.class_id IN (
        SELECT unnest([m.actual, m.predicted]) FROM {{ cells }} AS m
        UNION
        SELECT unnest([e.actual, e.predicted]) FROM {{ examples }} AS e
    )
ORDER BY c.class_id;
