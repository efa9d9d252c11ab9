SELECT table_name FROM duckdb_tables()
WHERE schema_name = 'main' AND table_name = 'fsel_published';
