-- The corpus in one row.
SELECT
    (SELECT count(*) FROM main.classes) AS classes,
    (SELECT coalesce(max(s.n), 0)::BIGINT FROM main.fsel_sizes AS s) AS docs,
    (SELECT coalesce(max(s.w), 0)::BIGINT FROM main.fsel_sizes AS s) AS tokens,
    (SELECT coalesce(max(s.v), 0)::BIGINT FROM main.fsel_sizes AS s) AS terms,
    (SELECT count(*) FILTER (WHERE l.is_first AND NOT l.trains) FROM main.fsel_labels AS l)
        AS test_docs,
    (
        SELECT count(*) FROM main.fsel_lengths AS d
        ANTI JOIN main.fsel_labels AS l ON d.doc = l.doc
    ) AS unlabelled_docs,
    (SELECT bool_or(NOT d.is_counted) FROM main.fsel_documents AS d) AS has_text;
