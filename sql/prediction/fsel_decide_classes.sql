-- The predicted classes of class scores: the best `top`, and all above their threshold.
CREATE MACRO main.fsel_decide_classes(scores, top) AS TABLE
-- Where only the best score can win, finding it first spares sorting all the others.
    WITH fsel_cutoffs AS (
        SELECT s.model_id, s.doc, max(s.score::FLOAT) AS best
        FROM query_table(scores) AS s
        GROUP BY s.model_id, s.doc
    )

    SELECT
        s.*,
        row_number() OVER (
            PARTITION BY s.model_id, s.doc ORDER BY s.score::FLOAT DESC, s.precedence ASC
        ) AS rank
    FROM query_table(scores) AS s
    INNER JOIN fsel_cutoffs AS cutoffs ON s.model_id = cutoffs.model_id AND s.doc = cutoffs.doc
    WHERE top > 1 OR s.score::FLOAT = cutoffs.best OR s.threshold IS NOT null
    QUALIFY rank <= top OR s.score::FLOAT > s.threshold;
