-- One row per document of `docs`, in id order. Classes are numbered from 0, by name.
WITH numbered AS (
    SELECT l.doc, dense_rank() OVER (ORDER BY c.class) - 1 AS class_index
    FROM main.fsel_labels AS l
    SEMI JOIN {{ docs }} AS t ON l.doc = t.doc
    INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
)

SELECT d.doc, list_sort(list(l.class_index)) AS class_indices
FROM main.fsel_documents AS d
INNER JOIN numbered AS l ON d.doc = l.doc
GROUP BY d.doc, d.id
ORDER BY d.id;
