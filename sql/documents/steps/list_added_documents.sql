-- A staged row's document number is its rowid plus $doc_offset.
SELECT
    (rowid + $doc_offset)::INTEGER AS doc,
    coalesce(retained_labels, labels) AS labels,
    is_test,
    is_validation
FROM {{ staged }};
