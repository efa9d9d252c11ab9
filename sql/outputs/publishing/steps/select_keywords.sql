-- Every keyword is in three distinct texts. One that is a term follows the rule for terms. Above a
-- min_df of 3, a phrase must also be in that many documents and, as a string, distinct texts.
WITH candidates AS MATERIALIZED (
    SELECT k.*, t.term_id
    FROM main.keywords AS k
    LEFT JOIN main.fsel_terms AS t ON k.keyword = t.term
),

texts AS MATERIALIZED (
    SELECT DISTINCT main.fsel_normalise(trim(d.text)) AS text
    FROM main.fsel_documents AS d
    WHERE $min_df > 3
),

frequent_phrases AS (
    SELECT c.class, c.keyword
    FROM candidates AS c
    INNER JOIN texts AS t ON contains(t.text, c.keyword)
    WHERE c.term_id IS null AND c.class_docs + c.other_docs >= $min_df
    GROUP BY c.class, c.keyword
    HAVING count(*) >= $min_df
)

SELECT c.* REPLACE (row_number() OVER (PARTITION BY c.class ORDER BY c.rank) AS rank)
FROM candidates AS c
WHERE CASE
        WHEN c.term_id IS null
            THEN $min_df <= 3 OR c.keyword IN (SELECT f.keyword FROM frequent_phrases AS f)
        ELSE c.term_id IN (SELECT p.term_id FROM {{ tables }}_public_terms AS p)
    END
ORDER BY c.class, c.rank
