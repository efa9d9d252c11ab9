"""The database file: its tables, format version, migrations and transactions."""
