-- One row per (doc, term) of a relation of (doc, text).
CREATE MACRO main.fsel_count_tokens(texts) AS TABLE
    SELECT t.doc, t.term, count(*)::INTEGER AS tf
    FROM main.fsel_list_tokens(texts) AS t
    GROUP BY t.doc, t.term;
