-- No rows: the result's schema has the columns of the documents and their types.
SELECT * FROM main.documents
WHERE false;
