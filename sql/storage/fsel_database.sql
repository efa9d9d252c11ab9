-- The one row that describes this file.
CREATE TABLE main.fsel_database (
    format_version INTEGER NOT NULL,
    token_settings VARCHAR NOT NULL,  -- JSON
    next_doc INTEGER NOT NULL,  -- numbers are never reused, as models refer to them
    training_version BIGINT NOT NULL,  -- rises whenever the training documents change
    labelled_version BIGINT NOT NULL,  -- and this whenever they or the test documents do
    documents_at VARCHAR,  -- where the documents are, if the file holds only their counts
    analysed_digest VARCHAR,  -- if `fsel analyze` wrote the file: what it loaded,
    analysed_revision VARCHAR,  -- the revision that it left,
    analysed_source VARCHAR  -- and the source's path, relative to the file's directory
);
