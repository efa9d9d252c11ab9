-- The terms in at least min_df of `texts`. A file without documents has only the cube's counts.
WITH frequent_terms AS (
    SELECT p.term_id
    FROM main.fsel_postings AS p
    SEMI JOIN {{ texts }} AS d ON p.doc = d.doc
    GROUP BY p.term_id
    HAVING count(*) >= $min_df
    UNION ALL
    SELECT c.term_id
    FROM main.fsel_cube AS c
    WHERE main.fsel_validate_documents() IS NOT null
    GROUP BY c.term_id
    HAVING sum(c.first_docs) >= $min_df
)

SELECT t.term_id, t.term
FROM main.fsel_terms AS t
SEMI JOIN frequent_terms AS f ON t.term_id = f.term_id;
