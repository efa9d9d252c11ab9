-- One row per public view that can be read. Views that a user added could hold anything.
SELECT
    v.view_name AS name,
    v.comment,
    list(
        { 'name': c.column_name, 'type': c.data_type, 'comment': c.comment }
        ORDER BY c.column_index
    ) AS fields
FROM duckdb_views() AS v
INNER JOIN duckdb_columns() AS c ON v.database_oid = c.database_oid AND v.view_oid = c.table_oid
SEMI JOIN main.fsel_objects AS o ON v.view_name = o.name AND o.kind = 'VIEW'
WHERE v.database_name = current_database()
    AND v.schema_name = 'main'
    AND NOT starts_with(v.view_name, 'fsel_')
    AND (main.fsel_validate_documents() IS null OR NOT contains(v.sql, 'fsel_validate_documents'))
GROUP BY v.view_name, v.comment
ORDER BY v.view_name;
