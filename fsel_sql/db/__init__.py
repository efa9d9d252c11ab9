"""The DuckDB connection, and the SQL files that it runs."""
