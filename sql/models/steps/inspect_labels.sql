SELECT
    coalesce(bool_or(l.trains AND NOT l.is_first), false) AS is_multi_label,
    count(*) FILTER (WHERE l.trains AND l.is_first) AS training_doc_count,
    count(*) FILTER (WHERE NOT l.trains AND l.is_first) AS test_doc_count,
    (SELECT count(*) FROM main.fsel_sizes) AS class_count,
    (SELECT count(*) FROM main.fsel_postings) AS posting_count,
    (SELECT db.labelled_version FROM main.fsel_database AS db) AS labelled_version
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_labels AS l;
