-- The candidates for `fsel_test_copies`, in one query.
CREATE MACRO main.fsel_propose_test_copies(tested, postings, terms) AS TABLE
    WITH fsel_compared AS MATERIALIZED (
        SELECT * FROM main.fsel_compared_documents(tested)
    ),

    fsel_sketches AS (
        SELECT * FROM main.fsel_sketch_documents('fsel_compared', postings, terms)
    )

    SELECT * FROM main.fsel_propose_duplicates('fsel_sketches');
