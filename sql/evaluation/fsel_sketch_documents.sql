-- The rows of `docs` (doc, is_query, is_reference) that have terms, with the 32 lowest hashes of
-- those as `sketch`. md5 gives the same hashes in every DuckDB version.
CREATE MACRO main.fsel_sketch_documents(docs, postings, terms) AS TABLE
    WITH fsel_term_hashes AS MATERIALIZED (
        SELECT term_id, (md5_number_lower(term) & 2147483647)::INTEGER AS term_hash
        FROM query_table(terms)
    ),

    fsel_lowest_hashes AS (
        SELECT p.doc, count(*) AS term_count, min(h.term_hash, 32) AS sketch
        FROM query_table(postings) AS p
        SEMI JOIN query_table(docs) AS listed ON p.doc = listed.doc
        INNER JOIN fsel_term_hashes AS h ON p.term_id = h.term_id
        GROUP BY p.doc
    )

    SELECT
        d.doc, d.is_query, d.is_reference, s.term_count::INTEGER AS term_count, s.sketch,
        list_bit_or(list_transform(s.sketch, lambda fsel_hash: 1::BIGINT << (fsel_hash % 61)))
            AS bit_set
    FROM query_table(docs) AS d
    INNER JOIN fsel_lowest_hashes AS s ON d.doc = s.doc;
