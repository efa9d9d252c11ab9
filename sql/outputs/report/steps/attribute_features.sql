-- The share of each n-gram feature's contribution that goes to each word: (doc, term, word, share).
-- Texts with `is_exact` get the shares of `explain`. In the others a word gets the features
-- inside it, which takes no scan of their characters.
WITH exact_texts AS (
    SELECT doc, text FROM {{ texts }}
    WHERE is_exact
),

word_counts AS MATERIALIZED (
    SELECT p.doc, p.term_id, p.tf
    FROM main.fsel_postings AS p
    SEMI JOIN {{ texts }} AS t ON p.doc = t.doc AND NOT t.is_exact
),

words AS MATERIALIZED (
    SELECT t.term_id AS doc, t.term AS text
    FROM main.fsel_terms AS t
    SEMI JOIN word_counts AS w ON t.term_id = w.term_id
),

inner_features AS (
    SELECT f.doc AS term_id, f.term, f.tf, words.text AS word
    FROM main.fsel_count_model_terms('words', $model) AS f
    INNER JOIN words ON f.doc = words.doc
    -- ^ and $ mark the ends of a text, and a word alone is not at the ends of the document.
    WHERE NOT regexp_matches(f.term, '[$^]')
)

SELECT doc, term, word, share FROM main.fsel_explain_words('exact_texts', $model)
UNION ALL
SELECT c.doc, c.term, f.word, least(1, w.tf * f.tf / c.tf) AS share
FROM word_counts AS w
INNER JOIN inner_features AS f ON w.term_id = f.term_id
INNER JOIN {{ counts }} AS c ON w.doc = c.doc AND f.term = c.term;
