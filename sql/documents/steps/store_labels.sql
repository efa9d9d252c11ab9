-- Stores the labels of `changed`, and counts the classes in use.
INSERT INTO main.fsel_classes
SELECT
    (SELECT coalesce(max(c.class_id), 0) FROM main.fsel_classes AS c)
    + row_number() OVER (ORDER BY input_rows.class) AS class_id,
    input_rows.class
FROM (SELECT DISTINCT unnest(labels) AS class FROM {{ changed }}) AS input_rows
ANTI JOIN main.fsel_classes AS existing ON input_rows.class = existing.class;

INSERT INTO main.fsel_labels
SELECT
    r.doc,
    c.class_id,
    r.class = r.first_class AS is_first,
    CASE WHEN v.doc IS null THEN NOT r.is_test END AS trains
FROM (
    SELECT doc, is_test, labels[1] AS first_class, unnest(labels) AS class FROM {{ changed }}
) AS r
INNER JOIN main.fsel_classes AS c ON r.class = c.class
LEFT JOIN main.fsel_validation_docs AS v ON r.doc = v.doc;

SELECT count(DISTINCT class_id) AS class_count FROM main.fsel_labels;
