-- One row per document and label.
CREATE TABLE main.fsel_labels (
    doc INTEGER NOT NULL,
    class_id INTEGER NOT NULL,
    is_first BOOLEAN NOT NULL,  -- true for exactly one label of a document
    trains BOOLEAN  -- false for a test document; NULL for a validation document, which is neither
);
