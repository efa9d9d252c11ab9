-- A sample of a model's cross-validated documents, with the count of their corpus terms.
WITH sampled AS MATERIALIZED (
    SELECT s.doc, max(s.score) AS best_score, max(s.matched_terms) AS matched_terms
    FROM {{ scores }} AS s
    INNER JOIN main.fsel_documents AS d ON s.doc = d.doc
    GROUP BY s.doc, d.id
    ORDER BY md5(d.id)
    LIMIT $max_docs
),

term_counts AS (
    SELECT p.doc, count(*) AS term_count
    FROM main.fsel_postings AS p
    SEMI JOIN sampled AS s ON p.doc = s.doc
    GROUP BY p.doc
)

SELECT
    s.best_score,
    s.matched_terms,
    coalesce(t.term_count, 0) AS term_count,
    CASE WHEN $with_text THEN d.text END AS text
FROM sampled AS s
INNER JOIN main.fsel_documents AS d ON s.doc = d.doc
LEFT JOIN term_counts AS t ON s.doc = t.doc;
