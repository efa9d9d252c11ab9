-- In a file that was migrated from format 1, one row: the last document that it then held.
CREATE TABLE main.fsel_format_1_docs (
    last_doc INTEGER NOT NULL
);
