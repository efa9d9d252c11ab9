-- The same, computed from the stored cube: faster where `docs` has most of the documents.
WITH left_out AS (
    SELECT l.doc
    FROM main.fsel_labels AS l
    ANTI JOIN {{ docs }} AS t ON l.doc = t.doc
    WHERE l.trains
)

SELECT c.*
FROM main.fsel_cube_without('left_out') AS c
ORDER BY least(c.tf, 3);
