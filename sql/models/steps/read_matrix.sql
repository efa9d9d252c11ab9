-- A model's vectors as coordinates: the column is the term's rank from 0.
SELECT v.doc, t.rank - 1 AS term_index, v.unit
FROM query_table($vectors) AS v
INNER JOIN main.fsel_model_table($table_prefix, 'terms', $model_id) AS t ON v.term_id = t.term_id
WHERE v.model_id = $model_id;
