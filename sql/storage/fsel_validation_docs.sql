-- The held-out documents that are in the validation split, not the test split.
CREATE TABLE main.fsel_validation_docs (
    doc INTEGER NOT NULL
);
