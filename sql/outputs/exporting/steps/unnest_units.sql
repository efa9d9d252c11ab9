-- DuckDB runs the definition itself.
SELECT * FROM main.fsel_list_units('fsel_texts');
