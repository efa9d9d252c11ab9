-- The exported query over new_texts (id, text). Texts go by their digest, as ids may repeat.
WITH fsel_rows AS (
    SELECT id, md5(coalesce(text, '')) AS doc, coalesce(text, '') AS text FROM new_texts
),

fsel_texts AS (
    SELECT DISTINCT doc, text FROM fsel_rows
    WHERE bit_length(text) = 8 * length(text) OR NOT regexp_matches(text, $unsupported_pattern)
),

fsel_docs AS (
    SELECT doc FROM fsel_texts
)

SELECT
    r.id, a.class, a.score, a.matched_terms, a.confidence, a.rank,
    CASE WHEN a.doc IS null THEN $problem END AS problem,
    a.novelty
FROM fsel_rows AS r
LEFT JOIN fsel_prediction_rows AS a ON r.doc = a.doc;
