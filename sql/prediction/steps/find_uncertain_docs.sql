-- The unlabelled documents with the lowest confidence. Copies of a text count once.
SELECT arg_min(d.doc, d.id) AS doc, min(d.id) AS id, d.text
FROM main.fsel_current_predictions() AS p
INNER JOIN main.fsel_documents AS d ON p.doc = d.doc
WHERE p.model_id = $model_id
    AND p.method = 'unlabelled'
    AND NOT d.is_counted
    AND p.matched_terms > 0
GROUP BY d.text
ORDER BY max(p.confidence)::FLOAT, min(d.id)
LIMIT $max_count;
