-- What each word of an example adds to the predicted class, minus what it adds to the actual one.
-- `counts` are (doc, term, tf) for the model's terms, and `shares` are (doc, term, word, share).
WITH model_terms AS (
    SELECT term_id, term FROM main.fsel_model_table($table_prefix, 'terms', $model_id)
),

postings AS MATERIALIZED (
    SELECT c.doc, t.term_id, c.tf
    FROM {{ counts }} AS c
    SEMI JOIN {{ examples }} AS e ON c.doc = e.doc
    INNER JOIN model_terms AS t ON c.term = t.term
),

vectors AS (
    SELECT * FROM main.fsel_vectors('postings', $table_prefix, $model_id)
),

sides AS (
    SELECT example_index, doc, predicted AS class_id, 1 AS sign FROM {{ examples }}
    UNION ALL
    SELECT example_index, doc, actual AS class_id, -1 AS sign FROM {{ examples }}
),

term_contributions AS (
    SELECT
        s.example_index, s.doc, p.term_id,
        sum(s.sign * p.contribution) AS contribution
    FROM main.fsel_contributions('vectors', $table_prefix, $model_id) AS p
    INNER JOIN sides AS s ON p.doc = s.doc AND p.class_id = s.class_id
    GROUP BY s.example_index, s.doc, p.term_id
)

SELECT c.example_index, w.word AS term, round(sum(c.contribution * w.share), 3) AS contribution
FROM term_contributions AS c
INNER JOIN model_terms AS t ON c.term_id = t.term_id
INNER JOIN {{ shares }} AS w ON c.doc = w.doc AND t.term = w.term
GROUP BY c.example_index, w.word;
