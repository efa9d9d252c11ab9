-- A message if a macro, given the revision it was written with, would read another file's tables.
-- DuckDB binds a macro's body in the caller's database, not in the one that holds the macro.
CREATE MACRO main.fsel_validate_catalog(revision) AS
CASE
    WHEN revision <> main.fsel_revision()
        THEN 'This macro belongs to another attached database. Switch to it with USE first.'
END;
