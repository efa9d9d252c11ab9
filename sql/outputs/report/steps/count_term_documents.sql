-- The cube of the vocabulary's terms, with tf rounded down to one of the ascending $thresholds,
-- and NULL for the classes that the page omits. `repeated_docs` also count under another label.
SELECT
    v.term_index,
    s.class_id,
    $thresholds[len(list_filter($thresholds, lambda n: n <= c.tf))] AS frequency,
    sum(c.docs)::BIGINT AS docs,
    sum(c.docs - c.first_docs)::BIGINT AS repeated_docs
FROM main.fsel_cube AS c
INNER JOIN {{ vocabulary }} AS v ON c.term_id = v.term_id
LEFT JOIN {{ classes }} AS s ON c.class_id = s.class_id
GROUP BY ALL
ORDER BY v.term_index, s.class_id, frequency;
