-- What the definitions of views and macros depend on.
WITH typed_columns AS (
    SELECT
        arg_min(name, rowid) AS name,
        min(rowid) AS ordinal,
        -- The narrowest type that holds all the column's values.
        CASE list_aggr(list_sort(list_distinct(list(value_type))), 'string_agg', ' ')
            WHEN 'BIGINT' THEN 'BIGINT'
            WHEN 'DOUBLE' THEN 'DOUBLE'
            WHEN 'BIGINT DOUBLE' THEN 'DOUBLE'
            WHEN 'BOOLEAN' THEN 'BOOLEAN'
            WHEN 'DATE' THEN 'DATE'
            WHEN 'TIMESTAMP' THEN 'TIMESTAMP'
            WHEN 'DATE TIMESTAMP' THEN 'TIMESTAMP'
            ELSE 'VARCHAR'
        END AS column_type
    FROM main.fsel_columns
    GROUP BY lower(name)
)

SELECT
    (SELECT count(*) FROM main.fsel_sizes) AS class_count,
    (SELECT db.documents_at FROM main.fsel_database AS db) AS documents_at,
    (SELECT list(c ORDER BY c.ordinal) FROM typed_columns AS c) AS extra_columns,
    (SELECT list(u ORDER BY u.name) FROM main.fsel_user_metrics AS u) AS user_metrics,
    (SELECT list(o) FROM main.fsel_objects AS o) AS objects,
    exists(
        SELECT 1 FROM main.fsel_keywords AS k
        SEMI JOIN main.fsel_database AS db ON k.training_version = db.training_version
    ) AS has_keywords,
    (
        SELECT
            list({
                'model': m.model,
                'model_id': m.model_id,
                'is_knn': m.max_neighbors IS NOT null,
                'has_features': m.config['features'] = 'auto',
                'is_calibrated': m.slope IS NOT null
            } ORDER BY m.model)
        FROM main.fsel_saved_models AS m
    ) AS models;
