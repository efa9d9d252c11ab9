-- The documents of `tested` (model_id, doc) as queries, and those of their models as references.
CREATE MACRO main.fsel_compared_documents(tested) AS TABLE
    SELECT DISTINCT t.doc, true AS is_query, false AS is_reference FROM query_table(tested) AS t
    UNION ALL
    SELECT DISTINCT s.doc, false AS is_query, true AS is_reference
    FROM main.fsel_saved_docs AS s
    SEMI JOIN query_table(tested) AS t ON s.model_id = t.model_id;
