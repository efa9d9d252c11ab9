-- Predictions for `docs` (doc, id) as users see them. If `cutoffs` (cutoff) has a value, the class
-- is NULL below that confidence and for novel texts.
CREATE MACRO main.fsel_format_predictions(docs, scores, term_counts, cutoffs, model, top) AS TABLE
    WITH fsel_decided AS (
        SELECT * FROM main.fsel_predict(scores, model, top)
    ),

    fsel_routed AS (
        SELECT
            p.*,
            c.cutoff IS null OR (p.confidence >= c.cutoff AND NOT main.fsel_is_novel(p.novelty))
                AS is_accepted
        FROM main.fsel_add_novelty('fsel_decided', term_counts, model) AS p
        CROSS JOIN query_table(cutoffs) AS c
    )

    SELECT
        d.id,
        CASE WHEN p.is_accepted THEN c.class END AS class,
        p.score, p.matched_terms, p.confidence, p.rank, p.novelty
    FROM fsel_routed AS p
    INNER JOIN query_table(docs) AS d ON p.doc = d.doc
    INNER JOIN main.fsel_classes AS c ON p.class_id = c.class_id
    WHERE p.rank = 1 OR p.is_accepted
    ORDER BY p.doc, p.rank;
