-- The predictions that a saved model makes of its class scores.
CREATE MACRO main.fsel_predict(scores, model, top) AS TABLE
    WITH fsel_with_confidence AS (
        SELECT * FROM main.fsel_add_confidence(scores, model)
    )

    SELECT * FROM main.fsel_decide_classes('fsel_with_confidence', top);
