-- Shuffled, so that each batch holds documents of every class.
SELECT doc FROM {{ texts }}
ORDER BY hash(doc);
