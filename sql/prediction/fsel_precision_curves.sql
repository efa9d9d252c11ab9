-- The precision and coverage of the cross-validated predictions with at least each confidence,
-- by predicted class and in all (class_id NULL). Thresholds step by 0.01, and above 0.99 by 0.001.
CREATE MACRO main.fsel_precision_curves(model_filter) AS TABLE
    WITH fsel_binned AS (
        SELECT
            p.model_id,
            p.class_id,
            CASE
                WHEN p.confidence >= 0.99 THEN least(floor(1000 * p.confidence), 999)
                ELSE 10 * floor(100 * p.confidence)
            END / 1000 AS threshold,
            list_contains(d.class_ids, p.class_id) AS is_correct
        FROM main.fsel_predictions AS p
        INNER JOIN main.fsel_model_table('fsel_saved', 'docs', model_filter) AS d
            ON p.model_id = d.model_id AND p.doc = d.doc
        WHERE p.is_cross_validated
    ),

    fsel_bins AS (
        SELECT
            model_id, class_id, threshold,
            count(*) AS docs,
            count(*) FILTER (WHERE is_correct) AS correct_docs
        FROM fsel_binned
        GROUP BY GROUPING SETS ((model_id, class_id, threshold), (model_id, threshold))
    )

    SELECT
        b.model_id, b.class_id, b.threshold,
        (sum(b.docs) OVER above)::BIGINT AS docs,
        sum(b.correct_docs) OVER above / sum(b.docs) OVER above AS precision,
        main.fsel_assured_precision(
            sum(b.correct_docs) OVER above / sum(b.docs) OVER above, sum(b.docs) OVER above
        ) AS assured_precision,
        sum(b.docs) OVER above / sum(b.docs) OVER (PARTITION BY b.model_id, b.class_id) AS coverage
    FROM fsel_bins AS b
    WINDOW above AS (PARTITION BY b.model_id, b.class_id ORDER BY b.threshold DESC);
