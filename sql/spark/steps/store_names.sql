-- Stores the new terms and classes of `fetched`, the cube of one load.
INSERT INTO main.fsel_terms
SELECT
    (SELECT coalesce(max(t.term_id), 0) FROM main.fsel_terms AS t)
    + row_number() OVER (ORDER BY input_rows.term) AS term_id,
    input_rows.term
FROM (SELECT DISTINCT term FROM {{ fetched }}) AS input_rows
ANTI JOIN main.fsel_terms AS existing ON input_rows.term = existing.term
WHERE input_rows.term IS NOT null;

INSERT INTO main.fsel_classes
SELECT
    (SELECT coalesce(max(c.class_id), 0) FROM main.fsel_classes AS c)
    + row_number() OVER (ORDER BY input_rows.class) AS class_id,
    input_rows.class
FROM (SELECT DISTINCT class FROM {{ fetched }}) AS input_rows
ANTI JOIN main.fsel_classes AS existing ON input_rows.class = existing.class;
