SELECT q.class_id AS class, q.* EXCLUDE (model_id, class_id), $method AS method
FROM main.fsel_class_quality($outcomes) AS q
ORDER BY q.class_id;
