-- Adds a document's scores for its labels and its $best_count best classes, and one in $stride of
-- the others, which stands for that many. The sample follows a hash of the score, as ids of
-- documents and classes depend on the order of loading.
INSERT INTO {{ held_out_scores }} BY NAME
WITH cutoffs AS (
    SELECT model_id, doc, max(score, $best_count)[-1] AS cutoff
    FROM {{ scores }}
    GROUP BY model_id, doc
)

SELECT
    s.*,
    $fold AS fold,
    CASE WHEN s.score >= c.cutoff OR l.doc IS NOT null THEN 1 ELSE $stride END AS multiplicity
FROM {{ scores }} AS s
INNER JOIN cutoffs AS c ON s.model_id = c.model_id AND s.doc = c.doc
LEFT JOIN main.fsel_labels AS l ON s.doc = l.doc AND s.class_id = l.class_id
WHERE multiplicity = 1 OR hash(s.score::FLOAT) % $stride::UBIGINT = 0;
