SELECT $method AS method, q.* EXCLUDE (model_id) FROM main.fsel_quality($outcomes) AS q;
