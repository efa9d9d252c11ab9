-- What `fsel analyze` loaded into this file, and whether anyone has worked in it since.
WITH objects AS (
    SELECT database_name, schema_name, table_name AS name
    FROM duckdb_tables()
    WHERE NOT (schema_name = 'main' AND starts_with(table_name, 'fsel_'))
    UNION ALL
    SELECT database_name, schema_name, view_name AS name FROM duckdb_views()
    WHERE NOT internal
    UNION ALL
    SELECT database_name, schema_name, function_name AS name
    FROM duckdb_functions()
    WHERE NOT internal
)

SELECT
    db.analysed_digest AS digest,
    db.analysed_source AS source,
    db.analysed_revision <> main.fsel_revision() OR EXISTS (
        SELECT 1
        FROM objects AS o
        ANTI JOIN main.fsel_objects AS ours ON o.name = ours.name AND o.schema_name = 'main'
        WHERE o.database_name = current_database()
    ) AS has_work
FROM main.fsel_database AS db;
