-- Pairs (doc, other_doc) of a query and a reference that may be near copies, from the rows of
-- `fsel_sketch_documents`. Each of MinHash's 12 bands proposes at most two references for a query,
-- so the time is near-linear, and a cluster of copies yields a chain of pairs. The bands are
-- independent: a caller may take every `band_step`-th, from `first_band`.
CREATE MACRO main.fsel_propose_duplicates(sketches, first_band := 0, band_step := 1) AS TABLE
    WITH fsel_bands AS MATERIALIZED (
        SELECT
            (md5_number_lower(r.range::VARCHAR) & 2147483647)::BIGINT | 1 AS factor_a,
            (md5_number_upper(r.range::VARCHAR) & 2147483647)::BIGINT | 1 AS factor_b
        FROM range(first_band, 12, band_step) AS r
    ),

    fsel_permuted AS (
        SELECT
            s.doc, s.is_query, s.is_reference, s.term_count, s.bit_set,
            list_transform(s.sketch, lambda fsel_hash: (fsel_hash * b.factor_a) & 2147483647)
                AS hashes_a,
            list_transform(s.sketch, lambda fsel_hash: (fsel_hash * b.factor_b) & 2147483647)
                AS hashes_b
        FROM query_table(sketches) AS s
        CROSS JOIN fsel_bands AS b
    ),

    fsel_buckets AS (
        SELECT
            doc, is_query, is_reference, term_count, bit_set,
            (list_min(hashes_a) + list_max(hashes_a)) * 1073741824 + list_min(hashes_b) AS bucket,
            list_max(hashes_b) AS sort_key
        FROM fsel_permuted
    ),

    fsel_adjacent AS (
        SELECT
            doc, is_query, term_count, bit_set,
            CASE
                WHEN is_reference THEN { 'doc': doc, 'term_count': term_count, 'bit_set': bit_set }
            END AS reference,
            [
                lag(reference IGNORE NULLS) OVER bucket_order,
                lead(reference IGNORE NULLS) OVER bucket_order
            ] AS others
        FROM fsel_buckets
        WINDOW bucket_order AS (PARTITION BY bucket ORDER BY sort_key, bit_set, doc)
    )

    SELECT DISTINCT a.doc, a.b.doc AS other_doc
    FROM (
        SELECT doc, term_count, bit_set, unnest(others) AS b FROM fsel_adjacent
        WHERE is_query
    ) AS a
    WHERE 4 * least(a.term_count, a.b.term_count) >= 3 * greatest(a.term_count, a.b.term_count)
        AND 2 * bit_count(a.bit_set & a.b.bit_set) >= bit_count(a.bit_set | a.b.bit_set);
