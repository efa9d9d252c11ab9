-- The rows of the boilerplate view, stored with those of fsel_keywords.
CREATE TABLE main.fsel_boilerplate (
    passage VARCHAR NOT NULL,
    docs BIGINT NOT NULL,
    class_id INTEGER NOT NULL,
    class_docs BIGINT NOT NULL,
    training_version BIGINT NOT NULL
);
