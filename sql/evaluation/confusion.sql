-- One row per model, actual and predicted class. With several labels: a class and 'not' it.
CREATE VIEW main.confusion AS
WITH fsel_named AS (
    SELECT o.*, c.class
    FROM main.fsel_evaluation_outcomes() AS o
    INNER JOIN main.fsel_classes AS c ON o.class_id = c.class_id
)

SELECT model AS model, actual AS actual, predicted AS predicted, docs AS docs
FROM main.fsel_confusion('fsel_named')
ORDER BY model, actual, predicted;
