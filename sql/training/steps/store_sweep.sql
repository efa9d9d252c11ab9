-- Each fold of each cell in `cells` (model_id, cell, config) is evaluated on its own.
INSERT INTO main.fsel_sweeps BY NAME
WITH runs AS (
    SELECT s.*, row_number() OVER (ORDER BY s.model_id, s.fold)::INTEGER AS run
    FROM {{ sizes }} AS s
),

decided AS (
    SELECT runs.run AS model_id, p.doc, p.class_id
    FROM main.fsel_decide_classes($scores, 1) AS p
    INNER JOIN runs ON p.model_id = runs.model_id AND p.fold = runs.fold
),

actual AS (
    SELECT p.model_id, p.doc, l.class_id
    FROM (SELECT DISTINCT model_id, doc FROM decided) AS p
    INNER JOIN main.fsel_labels AS l ON p.doc = l.doc
),

outcomes AS (
    SELECT * FROM main.fsel_outcomes('decided', 'actual')
)

SELECT
    c.cell,
    c.config,
    $folds AS folds,
    $seed AS seed,
    db.labelled_version,
    nullif(runs.fold, 0) AS fold,
    runs.terms, q.accuracy, q.micro_f1, q.macro_f1
FROM main.fsel_quality('outcomes') AS q
INNER JOIN runs ON q.model_id = runs.run
INNER JOIN {{ cells }} AS c ON runs.model_id = c.model_id
CROSS JOIN main.fsel_database AS db
ORDER BY runs.run;
