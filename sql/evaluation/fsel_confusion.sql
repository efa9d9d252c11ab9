-- The confusion matrix of outcomes (model, doc, class, is_actual, is_predicted, is_multi_label).
CREATE MACRO main.fsel_confusion(outcomes) AS TABLE
    WITH fsel_single AS (
        SELECT
            model,
            coalesce(
                max(class) FILTER (WHERE is_actual AND is_predicted),
                min(class) FILTER (WHERE is_actual)
            ) AS actual,
            min(class) FILTER (WHERE is_predicted) AS predicted
        FROM query_table(outcomes)
        WHERE NOT is_multi_label
        GROUP BY model, doc
    ),

    fsel_evaluated_docs AS (
        SELECT model, count(DISTINCT doc) AS docs FROM query_table(outcomes)
        WHERE is_multi_label
        GROUP BY model
    ),

    fsel_all_cells AS (
        SELECT model, actual, predicted, count(*) AS docs FROM fsel_single
        GROUP BY ALL
        UNION ALL
        SELECT
            model,
            CASE WHEN is_actual THEN class ELSE 'not ' || class END AS actual,
            CASE WHEN is_predicted THEN class ELSE 'not ' || class END AS predicted,
            count(*) AS docs
        FROM query_table(outcomes)
        WHERE is_multi_label
        GROUP BY ALL
        UNION ALL
        SELECT
            o.model,
            'not ' || o.class AS actual,
            'not ' || o.class AS predicted,
            j.docs - count(*) AS docs
        FROM query_table(outcomes) AS o
        INNER JOIN fsel_evaluated_docs AS j ON o.model = j.model
        GROUP BY o.model, o.class, j.docs
    )

    SELECT * FROM fsel_all_cells;
