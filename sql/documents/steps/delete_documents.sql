DELETE FROM main.fsel_documents
WHERE doc IN (SELECT c.doc FROM {{ changed }} AS c);
DELETE FROM main.fsel_postings
WHERE doc IN (SELECT c.doc FROM {{ changed }} AS c);
DELETE FROM main.fsel_validation_docs
WHERE doc IN (SELECT c.doc FROM {{ changed }} AS c);
DELETE FROM main.fsel_lengths
WHERE doc IN (SELECT c.doc FROM {{ changed }} AS c);

-- Cross-validated predictions belong to the model's snapshot: its figures depend on them.
DELETE FROM main.fsel_predictions
WHERE NOT is_cross_validated AND doc IN (SELECT c.doc FROM {{ changed }} AS c);
