-- The documents view with a row for each label, for a condition that may name `class`.
SELECT d.*, l.class
FROM main.documents AS d
LEFT JOIN main.labels AS l ON d.doc = l.doc
