-- The connections of this process to the database.
SELECT c.count AS connection_count FROM duckdb_connection_count() AS c;
