-- The documents and new terms of a source get negative ids, beside the stored ones.
WITH tested AS (
    SELECT $model_id::INTEGER AS model_id, -1 - d.doc AS doc FROM {{ docs }} AS d
),

all_texts AS (
    SELECT doc, text FROM main.fsel_documents
    UNION ALL
    SELECT -1 - doc AS doc, text FROM {{ docs }}
),

source_postings AS MATERIALIZED (
    SELECT
        -1 - c.doc AS doc,
        c.term,
        coalesce(t.term_id, -dense_rank() OVER (ORDER BY c.term)) AS term_id
    FROM {{ counts }} AS c
    LEFT JOIN main.fsel_terms AS t ON c.term = t.term
),

all_postings AS (
    SELECT doc, term_id FROM main.fsel_postings
    UNION ALL
    SELECT doc, term_id FROM source_postings
),

all_terms AS (
    SELECT term_id, term FROM main.fsel_terms
    UNION
    SELECT term_id, term FROM source_postings
),

candidates AS MATERIALIZED (
    SELECT * FROM main.fsel_propose_test_copies('tested', 'all_postings', 'all_terms')
)

SELECT count(*) AS copy_count
FROM main.fsel_test_copies('tested', 'candidates', 'all_texts', 'all_postings');
