-- One row per model, training document and selected term. Each document's vector has length 1.
CREATE VIEW main.tfidf AS
SELECT m.model AS model, v.doc AS doc, d.id AS id, t.term AS term, v.unit AS weight
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_training_vectors(null) AS v
INNER JOIN main.fsel_saved_models AS m ON v.model_id = m.model_id
INNER JOIN main.fsel_saved_docs AS d ON v.model_id = d.model_id AND v.doc = d.doc
INNER JOIN main.fsel_vector_terms(null) AS t ON v.model_id = t.model_id AND v.term_id = t.term_id;
