-- The rows of the keywords view, stored until the training documents change.
-- One more row, with the class_id 0, records that they are stored.
CREATE TABLE main.fsel_keywords (
    class_id INTEGER NOT NULL,
    rank BIGINT NOT NULL,
    keyword VARCHAR NOT NULL,
    score DOUBLE NOT NULL,
    class_docs BIGINT NOT NULL,
    other_docs BIGINT NOT NULL,
    example VARCHAR,
    training_version BIGINT NOT NULL
);
