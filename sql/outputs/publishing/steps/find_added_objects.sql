-- The objects of a published copy that publish did not write.
WITH objects AS (
    SELECT 'table' AS kind, database_name, schema_name, table_name AS name FROM duckdb_tables()
    UNION ALL
    -- Publish comments each view, and CREATE OR REPLACE drops the comment.
    SELECT if(comment IS null, 'new view', 'view') AS kind, database_name, schema_name, view_name
    FROM duckdb_views()
    WHERE NOT internal
    UNION ALL
    SELECT 'macro' AS kind, database_name, schema_name, function_name FROM duckdb_functions()
    WHERE NOT internal
    UNION ALL
    SELECT 'type' AS kind, database_name, schema_name, type_name FROM duckdb_types()
    WHERE NOT internal
    UNION ALL
    SELECT 'sequence' AS kind, database_name, schema_name, sequence_name FROM duckdb_sequences()
    UNION ALL
    SELECT 'index' AS kind, database_name, schema_name, index_name FROM duckdb_indexes()
    UNION ALL
    SELECT 'schema' AS kind, database_name, schema_name, schema_name AS name FROM duckdb_schemas()
    WHERE schema_name <> 'main'
),

published_objects AS (
    SELECT 'view' AS kind, name FROM main.fsel_published
    UNION ALL
    SELECT 'table' AS kind, 'fsel_ready_' || name AS name FROM main.fsel_published
    UNION ALL
    SELECT 'table' AS kind, 'fsel_published' AS name
)

SELECT DISTINCT o.name
FROM objects AS o
ANTI JOIN published_objects AS p ON o.kind = p.kind AND o.name = p.name AND o.schema_name = 'main'
WHERE o.database_name = current_database()
ORDER BY o.name;
