"""The views and macros that a database holds, generated from the SQL files."""
