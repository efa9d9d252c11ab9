-- The sum of the file's cube and `fetched`.
WITH cube_parts AS (
    SELECT term_id, class_id, tf, docs, first_docs FROM main.fsel_cube
    UNION ALL
    SELECT t.term_id, c.class_id, input_rows.tf, input_rows.docs, input_rows.first_docs
    FROM {{ fetched }} AS input_rows
    INNER JOIN main.fsel_classes AS c ON input_rows.class = c.class
    LEFT JOIN main.fsel_terms AS t ON input_rows.term = t.term
)

SELECT term_id, class_id, tf, sum(docs)::BIGINT AS docs, sum(first_docs)::BIGINT AS first_docs
FROM cube_parts
GROUP BY term_id, class_id, tf;
