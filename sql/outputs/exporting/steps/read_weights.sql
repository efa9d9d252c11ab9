SELECT t.term, c.class, w.weight
FROM main.fsel_model_table('fsel_saved', 'weights', $model_id) AS w
INNER JOIN main.fsel_model_table('fsel_saved', 'terms', $model_id) AS t ON w.term_id = t.term_id
INNER JOIN main.fsel_classes AS c ON w.class_id = c.class_id
ORDER BY t.rank, c.class;
