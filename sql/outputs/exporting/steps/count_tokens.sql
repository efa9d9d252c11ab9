-- DuckDB runs the token macros themselves.
SELECT * FROM main.fsel_count_tokens('fsel_texts');
