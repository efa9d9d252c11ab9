-- nb: the log probability of a term in the class. complement_nb: minus that in the other classes.
-- With several labels a document, each class stands against the rest, and both take the difference.
INSERT INTO {{ fit }}_weights
WITH pairs AS (
    SELECT p.term_id, p.class_id, sum(p.docs * p.tf) AS tf_c, sum(p.first_docs * p.tf) AS first_tf
    FROM main.fsel_source_table($source, 'cube') AS p
    SEMI JOIN {{ fit }}_terms AS t ON p.term_id = t.term_id
    GROUP BY p.term_id, p.class_id
),

totals AS (
    SELECT term_id, sum(first_tf) AS f FROM pairs
    GROUP BY term_id
),

bayes AS MATERIALIZED (
    SELECT model_id, classifier, is_multi_label, config['alpha']::DOUBLE AS alpha
    FROM {{ fit }}_models
    WHERE list_contains($model_ids, model_id)
),

smoothed AS (
    SELECT
        t.model_id, t.term_id, c.class_id, m.classifier, m.is_multi_label,
        coalesce(p.tf_c, 0) + m.alpha AS inside,
        totals.f - coalesce(p.tf_c, 0) + m.alpha AS outside
    FROM bayes AS m
    INNER JOIN {{ fit }}_terms AS t ON m.model_id = t.model_id
    INNER JOIN {{ fit }}_classes AS c ON m.model_id = c.model_id
    INNER JOIN totals ON t.term_id = totals.term_id
    LEFT JOIN pairs AS p ON t.term_id = p.term_id AND c.class_id = p.class_id
),

class_totals AS (
    SELECT model_id, class_id, sum(inside) AS inside, sum(outside) AS outside
    FROM smoothed
    GROUP BY model_id, class_id
)

SELECT
    s.model_id, s.term_id, s.class_id,
    CASE WHEN s.is_multi_label OR s.classifier = 'nb' THEN ln(s.inside / c.inside) ELSE 0 END
    - CASE
        WHEN
            s.is_multi_label OR s.classifier = 'complement_nb'
            THEN ln(s.outside / c.outside)
        ELSE 0
    END AS weight
FROM smoothed AS s
INNER JOIN class_totals AS c ON s.model_id = c.model_id AND s.class_id = c.class_id;

UPDATE {{ fit }}_classes
SET
    intercept
    = ln(
        docs / greatest(training.docs_in_all - CASE WHEN m.is_multi_label THEN docs ELSE 0 END, 0.5)
    )
FROM {{ fit }}_models AS m,
    (SELECT max(z.n) AS docs_in_all FROM main.fsel_source_table($source, 'sizes') AS z) AS training
WHERE {{ fit }}_classes.model_id = m.model_id AND m.classifier = 'nb';
