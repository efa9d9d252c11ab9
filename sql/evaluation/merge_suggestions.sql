-- One row per model and pair of classes that it confuses, the most confused first.
CREATE VIEW main.merge_suggestions AS
WITH fsel_cells AS MATERIALIZED (
    SELECT c.*, sum(c.docs) OVER (PARTITION BY c.model, c.actual) AS support
    FROM main.confusion AS c
    SEMI JOIN main.fsel_saved_models AS m ON c.model = m.model AND NOT m.is_multi_label
),

fsel_pairs AS (
    SELECT
        model,
        least(actual, predicted) AS class_a,
        greatest(actual, predicted) AS class_b,
        sum(docs)::BIGINT AS confused_docs,
        sum(docs / support) / 2 AS confusion_rate
    FROM fsel_cells
    WHERE actual <> predicted
    GROUP BY ALL
)

SELECT
    model AS model,
    class_a AS class_a,
    class_b AS class_b,
    confused_docs AS confused_docs,
    confusion_rate AS confusion_rate
FROM fsel_pairs
ORDER BY model ASC, confusion_rate::FLOAT DESC, class_a ASC, class_b ASC;
