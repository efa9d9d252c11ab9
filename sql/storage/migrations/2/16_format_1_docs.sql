INSERT INTO main.fsel_format_1_docs
SELECT next_doc - 1 AS last_doc FROM main.fsel_database;
