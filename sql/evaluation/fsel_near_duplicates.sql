-- The distinct pairs (doc, other_doc) of `candidates` whose term sets have a Jaccard similarity of
-- 0.8 or more, or differ by one term beside three or more shared ones.
CREATE MACRO main.fsel_near_duplicates(candidates, postings) AS TABLE
    WITH fsel_common_terms AS (
        SELECT c.term_id FROM main.fsel_cube AS c
        GROUP BY c.term_id
        HAVING sum(c.first_docs) > (SELECT greatest(20, max(z.n) / 20) FROM main.fsel_sizes AS z)
    ),

    fsel_term_sets AS MATERIALIZED (
        SELECT
            p.doc,
            list(p.term_id) AS term_ids,
            coalesce(list(p.term_id) FILTER (WHERE common.term_id IS null), []) AS rare_terms
        FROM query_table(postings) AS p
        LEFT JOIN fsel_common_terms AS common ON p.term_id = common.term_id
        WHERE p.doc IN (SELECT unnest([c.doc, c.other_doc]) FROM query_table(candidates) AS c)
        GROUP BY p.doc
    ),

    fsel_overlaps AS (
        SELECT
            c.doc, c.other_doc,
            len(a.term_ids) + len(b.term_ids) AS total_count,
            len(list_intersect(a.term_ids, b.term_ids)) AS shared_count
        FROM query_table(candidates) AS c
        INNER JOIN fsel_term_sets AS a ON c.doc = a.doc
        INNER JOIN fsel_term_sets AS b ON c.other_doc = b.doc
        -- Texts that share only a template or a footer differ in most of their rare terms.
        WHERE 2 * len(list_intersect(a.rare_terms, b.rare_terms))
            >= least(len(a.rare_terms), len(b.rare_terms))
    )

    SELECT doc, other_doc, shared_count / (total_count - shared_count) AS jaccard
    FROM fsel_overlaps
    WHERE 9 * shared_count >= 4 * total_count OR (shared_count = 3 AND total_count = 7);
