SELECT
    db.next_doc,
    (SELECT coalesce(max(t.term_id), 0) + 1 FROM main.fsel_terms AS t) AS next_term_id
FROM main.fsel_database AS db;
