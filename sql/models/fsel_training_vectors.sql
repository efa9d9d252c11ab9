-- The unit vectors of the documents that trained a saved model, or any.
-- A kNN model keeps its own; the others' are computed from the documents still stored.
CREATE MACRO main.fsel_training_vectors(model_filter) AS TABLE
    SELECT v.model_id, v.doc, v.term_id, v.unit
    FROM main.fsel_model_table('fsel_saved', 'vectors', model_filter) AS v
    UNION ALL
    SELECT v.model_id, v.doc, v.term_id, v.unit
    FROM main.fsel_document_vectors('fsel_postings', model_filter) AS v
    SEMI JOIN main.fsel_saved_docs AS d ON v.model_id = d.model_id AND v.doc = d.doc
    SEMI JOIN main.fsel_saved_models AS m ON v.model_id = m.model_id AND m.max_neighbors IS null;
