-- The documents that `requested` (id, labels) names. `doc` is NULL for an unknown id.
SELECT d.doc, r.labels, d.is_test, r.id
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN {{ requested }} AS r
LEFT JOIN main.fsel_documents AS d ON r.id = d.id;
