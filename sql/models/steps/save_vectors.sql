INSERT INTO main.fsel_saved_vectors SELECT * REPLACE ($model_id AS model_id) FROM {{ fit }}_vectors;
