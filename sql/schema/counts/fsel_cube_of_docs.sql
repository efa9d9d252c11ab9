-- The cube of the training documents in a relation of (doc).
CREATE MACRO main.fsel_cube_of_docs(doc_ids) AS TABLE
    WITH fsel_subset_labels AS (
        SELECT l.doc, l.class_id, l.is_first
        FROM main.fsel_labels AS l
        SEMI JOIN query_table(doc_ids) AS c ON l.doc = c.doc
        WHERE l.trains
    ),

    fsel_document_lengths AS (
        SELECT doc, null::INTEGER AS term_id, tokens AS tf FROM main.fsel_lengths
    )

    SELECT * FROM main.fsel_histogram('fsel_postings', 'fsel_subset_labels')
    UNION ALL
    SELECT * FROM main.fsel_histogram('fsel_document_lengths', 'fsel_subset_labels');
