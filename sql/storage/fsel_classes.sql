-- One row per class of a document or model.
CREATE TABLE main.fsel_classes (
    class_id INTEGER NOT NULL,
    class VARCHAR NOT NULL
);
