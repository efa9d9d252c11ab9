-- For multi-label models, the cut in each class's held-out scores that gives the best F1.
-- A class with few documents would overfit, so its cut is shrunk towards that of all classes.
-- `score_groups` has the rows of steps/group_held_out_scores.
CREATE MACRO main.fsel_thresholds(score_groups) AS TABLE
    WITH fsel_score_groups AS (
        SELECT
            g.model_id, g.class_id, g.score,
            sum(g.docs) AS docs,
            sum(g.true_positives) AS true_positives
        FROM query_table(score_groups) AS g
        GROUP BY g.model_id, g.class_id, g.score
    ),

    fsel_cutoffs AS (
        SELECT
            model_id, class_id,
            (score + lead(score, 1, score - 1) OVER descending_scores) / 2 AS cut,
            sum(true_positives) OVER (PARTITION BY model_id, class_id) AS positives,
            main.fsel_f1(
                sum(true_positives) OVER descending_scores,
                sum(docs) OVER descending_scores,
                sum(true_positives) OVER (PARTITION BY model_id, class_id)
            ) AS f1
        FROM fsel_score_groups
        WINDOW descending_scores AS (PARTITION BY model_id, class_id ORDER BY score DESC)
    ),

    fsel_best AS (
        SELECT model_id, class_id, max(positives) AS positives, arg_max(cut, (f1, cut)) AS cut
        FROM fsel_cutoffs
        GROUP BY model_id, class_id
    )

    SELECT
        own.model_id,
        own.class_id,
        (own.positives * own.cut + 2 * pooled.cut) / (own.positives + 2) AS threshold,
        pooled.cut AS pooled
    FROM fsel_best AS own
    INNER JOIN fsel_best AS pooled ON own.model_id = pooled.model_id AND pooled.class_id IS null
    WHERE own.class_id IS NOT null;
