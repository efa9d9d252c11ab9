-- The vectors by which a saved model, or any, compares the documents of (doc, term_id, tf).
CREATE MACRO main.fsel_document_vectors(postings, model_filter) AS TABLE
    WITH fsel_compared_terms AS (
        SELECT * FROM main.fsel_vector_terms(model_filter)
    ),

    fsel_compared_models AS (
        SELECT * FROM main.fsel_saved_models
    )

    SELECT * FROM main.fsel_vectors(postings, 'fsel_compared', model_filter);
