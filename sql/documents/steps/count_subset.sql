-- The cube of the training documents in `docs`.
SELECT * FROM main.fsel_cube_of_docs($docs);
