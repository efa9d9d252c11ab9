-- One row per metric, n and class: its best $list_length terms.
SELECT
    r.metric,
    r.n,
    r.class_id,
    list(p.term ORDER BY r.rank) AS terms,
    list(printf('%.4g', r.score)::DOUBLE ORDER BY r.rank) AS scores
FROM {{ ranks }} AS r
INNER JOIN {{ plotted_terms }} AS p ON r.term_id = p.term_id
WHERE r.rank <= $list_length
GROUP BY ALL
ORDER BY ALL;
