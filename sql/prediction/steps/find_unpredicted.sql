-- The documents from $first_doc on that a saved model should predict and has not.
-- One whose id trained the model is left out, whatever its split is now.
SELECT d.doc
FROM main.fsel_documents AS d
ANTI JOIN main.fsel_labels AS l ON d.doc = l.doc AND l.trains
ANTI JOIN main.fsel_predictions AS p ON d.doc = p.doc AND p.model_id = $model_id
ANTI JOIN main.fsel_saved_docs AS s ON d.id = s.id AND s.model_id = $model_id AND d.is_test
WHERE d.doc >= $first_doc AND NOT (d.is_counted AND $has_features)  -- features need the text
ORDER BY d.doc;
