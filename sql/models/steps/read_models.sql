WITH classes AS (
    SELECT model_id, count(*) AS class_count
    FROM main.fsel_model_table($table_prefix, 'classes', null)
    GROUP BY model_id
),

terms AS (
    SELECT model_id, count(*) AS term_count FROM main.fsel_model_table($table_prefix, 'terms', null)
    GROUP BY model_id
)

SELECT
    m.model_id, m.config, m.is_multi_label, m.max_neighbors, classes.class_count,
    coalesce(terms.term_count, 0) AS term_count,
    coalesce(m.model, '') AS name,
    m.slope, m.shift, m.trained_at,
    main.fsel_is_stale(m, db) AS is_stale
FROM main.fsel_model_table($table_prefix, 'models', null) AS m
CROSS JOIN main.fsel_database AS db
INNER JOIN classes ON m.model_id = classes.model_id
LEFT JOIN terms ON m.model_id = terms.model_id
ORDER BY m.model_id;
