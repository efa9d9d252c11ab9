-- The documents that are not novel, by the difference in confidence between their best two classes.
SELECT
    d.doc, d.id, best.class, runner_up.class AS second_class, best.confidence, best.novelty, d.text
FROM {{ docs }} AS d
INNER JOIN {{ predictions }} AS best ON d.doc_index = best.doc AND best.rank = 1
INNER JOIN {{ predictions }} AS runner_up ON d.doc_index = runner_up.doc AND runner_up.rank = 2
WHERE NOT main.fsel_is_novel(best.novelty)
ORDER BY (best.confidence - runner_up.confidence)::FLOAT, d.id
LIMIT $max_count;
