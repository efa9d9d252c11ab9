-- One row per class.
CREATE VIEW main.classes AS
WITH fsel_test_counts AS (
    SELECT class_id, count(*) AS docs FROM main.fsel_labels
    WHERE NOT trains
    GROUP BY class_id
)

SELECT
    c.class AS class,
    coalesce(s.n_c, 0)::BIGINT AS docs,
    coalesce(s.w_c, 0)::BIGINT AS tokens,
    coalesce(t.docs, 0) AS test_docs
FROM main.fsel_classes AS c
LEFT JOIN main.fsel_sizes AS s ON c.class_id = s.class_id
LEFT JOIN fsel_test_counts AS t ON c.class_id = t.class_id
WHERE s.n_c > 0 OR t.docs > 0
ORDER BY c.class;
