-- The runs of each text, in DuckDB.
WITH fsel_run_lists AS (
    SELECT doc, main.fsel_runs(text) AS runs FROM fsel_texts
)

SELECT doc, generate_subscripts(runs, 1) AS run_index, unnest(runs) AS run FROM fsel_run_lists;
