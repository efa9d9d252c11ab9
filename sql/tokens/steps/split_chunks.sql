-- Each chunk as its space-separated runs or words, in the same order.
WITH chunk_runs AS (
    SELECT chunk, main.fsel_runs(chunk) AS runs FROM {{ chunks }}
)

SELECT
    coalesce(list_aggr(
        CASE WHEN $keep_runs THEN runs ELSE main.fsel_split_scripts(runs, chunk) END,
        'string_agg',
        ' '
    ), '') AS words
FROM chunk_runs;
