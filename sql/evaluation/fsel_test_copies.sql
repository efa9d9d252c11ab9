-- Those of `tested` (model_id, doc) that are copies or near copies of a model's training documents.
-- `candidates` come from MinHash. `texts` and `postings` are the stored ones, or supersets.
CREATE MACRO main.fsel_test_copies(tested, candidates, texts, postings) AS TABLE
    WITH fsel_references AS (
        SELECT s.model_id, s.doc
        FROM main.fsel_saved_docs AS s
        SEMI JOIN query_table(tested) AS t ON s.model_id = t.model_id
    ),

    -- An empty document has no terms to compare.
    fsel_digests AS MATERIALIZED (
        SELECT d.doc, hash(d.text) AS digest FROM query_table(texts) AS d
        WHERE EXISTS (SELECT 1 FROM query_table(tested))
    ),

    fsel_reference_digests AS (
        SELECT r.model_id, d.digest
        FROM fsel_references AS r
        INNER JOIN fsel_digests AS d ON r.doc = d.doc
    )

    SELECT t.model_id, t.doc
    FROM query_table(tested) AS t
    INNER JOIN main.fsel_near_duplicates(candidates, postings) AS pairs ON t.doc = pairs.doc
    SEMI JOIN fsel_references AS r ON t.model_id = r.model_id AND pairs.other_doc = r.doc
    UNION
    SELECT t.model_id, t.doc
    FROM query_table(tested) AS t
    INNER JOIN fsel_digests AS d ON t.doc = d.doc
    SEMI JOIN fsel_reference_digests AS r ON t.model_id = r.model_id AND d.digest = r.digest;
