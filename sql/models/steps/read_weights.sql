-- A term's index is its row in read_terms: for one model, its rank from 0.
WITH terms AS (
    SELECT model_id, term_id, row_number() OVER (ORDER BY model_id, rank) - 1 AS term_index
    FROM main.fsel_model_table($table_prefix, 'terms', $model_id)
)

SELECT t.term_index::INTEGER AS term_index, w.class_id, w.weight
FROM main.fsel_model_table($table_prefix, 'weights', $model_id) AS w
INNER JOIN terms AS t
    ON w.term_id = t.term_id AND ($model_id IS NOT null OR w.model_id = t.model_id);
