-- One row per term of a document or model. Distinct short strings gain little from compression.
CREATE TABLE main.fsel_terms (  -- noqa: PRS
    term_id INTEGER NOT NULL,
    term VARCHAR NOT NULL USING COMPRESSION uncompressed
);
