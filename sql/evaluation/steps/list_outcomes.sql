-- The outcomes of `predicted` and `actual`, both (doc, class). Class names serve as ids.
WITH predicted_ids AS (
    SELECT 0 AS model_id, p.doc, p.class AS class_id FROM {{ predicted }} AS p
),

actual_ids AS (
    SELECT 0 AS model_id, a.doc, a.class AS class_id FROM {{ actual }} AS a
)

SELECT o.*, '' AS model, o.class_id AS class, $is_multi_label::BOOLEAN AS is_multi_label
FROM main.fsel_outcomes('predicted_ids', 'actual_ids') AS o;
