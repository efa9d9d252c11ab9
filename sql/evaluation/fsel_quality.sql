-- One row per model of some outcomes. A document counts as right if all its labels are.
CREATE MACRO main.fsel_quality(outcomes) AS TABLE
    WITH fsel_by_doc AS (
        SELECT o.model_id, bool_and(o.is_actual AND o.is_predicted) AS is_correct
        FROM query_table(outcomes) AS o
        GROUP BY o.model_id, o.doc
    ),

    fsel_by_class AS (
        SELECT
            q.model_id,
            main.fsel_f1(
                sum(q.true_positives), sum(q.true_positives + q.false_positives), sum(q.support)
            ) AS micro_f1,
            avg(q.f1 ORDER BY q.f1) AS macro_f1
        FROM main.fsel_class_quality(outcomes) AS q
        GROUP BY q.model_id
    )

    SELECT
        c.model_id, count(*) AS docs, avg(d.is_correct::INTEGER) AS accuracy, c.micro_f1, c.macro_f1
    FROM fsel_by_doc AS d
    INNER JOIN fsel_by_class AS c ON d.model_id = c.model_id
    GROUP BY c.model_id, c.micro_f1, c.macro_f1;
