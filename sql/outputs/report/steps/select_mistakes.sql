-- Up to $max_count mistakes: one of each cell before a second of any, and each class's largest
-- cells before any class's smaller ones.
WITH ranked_cells AS (
    SELECT
        *,
        least(
            row_number() OVER (PARTITION BY actual ORDER BY docs DESC, predicted ASC),
            row_number() OVER (PARTITION BY predicted ORDER BY docs DESC, actual ASC)
        ) AS cell_rank
    FROM {{ cells }}
    WHERE actual IS DISTINCT FROM predicted
)

SELECT doc, actual, predicted, null::DOUBLE AS confidence, $is_held_out AS is_held_out
FROM (
    SELECT *, unnest(example_docs) AS doc, generate_subscripts(example_docs, 1) AS doc_rank
    FROM ranked_cells
)
ORDER BY doc_rank ASC, cell_rank ASC, docs DESC, doc ASC, actual ASC, predicted ASC
LIMIT $max_count;
