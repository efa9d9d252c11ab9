-- Class scores of a saved model with their confidence, which is NULL until it is calibrated:
-- a softmax over classes, or with several labels a logistic curve around each threshold.
CREATE MACRO main.fsel_add_confidence(scores, model) AS TABLE
    WITH fsel_uncalibrated AS (
        SELECT s.*, null::DOUBLE AS confidence FROM query_table(scores) AS s
    ),

    fsel_odds AS (
        SELECT
            s.*,
            exp(m.slope * (s.score - max(s.score) OVER (PARTITION BY s.doc))) AS odds,
            1 / (1 + exp(-m.slope * (s.score - s.threshold) - m.shift)) AS class_probability
        FROM query_table(scores) AS s
        INNER JOIN main.fsel_saved_models AS m ON s.model_id = m.model_id
    ),

    fsel_calibrated AS (
        SELECT
            o.* EXCLUDE (odds, class_probability),
            coalesce(o.class_probability, o.odds / sum(o.odds) OVER (PARTITION BY o.doc))
                AS confidence
        FROM fsel_odds AS o
    )

    SELECT *
    FROM query_table(
            CASE
                WHEN
                    list_contains(main.fsel_calibrated_models(), model)
                    THEN 'fsel_calibrated'
                ELSE 'fsel_uncalibrated'
            END
        );
