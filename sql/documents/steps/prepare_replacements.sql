UPDATE {{ staged }} AS s SET retained_labels = c.retained_labels
FROM {{ conflicts }} AS c
WHERE s.rowid = c.staged_row AND c.retained_labels <> s.labels;

-- Models know their training documents by id, and a generated id changes with the row.
UPDATE main.fsel_saved_docs AS saved SET id = c.id
FROM {{ conflicts }} AS c
INNER JOIN main.fsel_documents AS d ON c.doc = d.doc
WHERE c.is_text_match AND saved.id = d.id;
