-- The (doc, term, tf) counts of (doc, text) for a saved model.
CREATE MACRO main.fsel_count_model_terms(texts, model) AS TABLE
    SELECT t.doc, t.term, count(*)::INTEGER AS tf
    FROM main.fsel_list_model_terms(texts, model) AS t
    GROUP BY t.doc, t.term;
