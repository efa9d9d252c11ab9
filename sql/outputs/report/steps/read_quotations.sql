-- The selected quotations in which the term was found, without repeated texts.
SELECT q.term, q.class_id, max(q.tf) AS tf, s.text
FROM {{ quotations }} AS q
INNER JOIN {{ snippets }} AS s ON q.snippet_index = s.snippet_index
WHERE s.is_found
GROUP BY q.term, q.class_id, s.text
ORDER BY min(q.snippet_index);
