-- Saves the one model of a fit.
INSERT INTO main.fsel_saved_models BY NAME
SELECT * REPLACE ($model_id AS model_id, $name AS model, $trained_at AS trained_at)
FROM {{ fit }}_models;

INSERT INTO main.fsel_saved_terms SELECT * REPLACE ($model_id AS model_id) FROM {{ fit }}_terms;
INSERT INTO main.fsel_saved_classes SELECT * REPLACE ($model_id AS model_id) FROM {{ fit }}_classes;
INSERT INTO main.fsel_saved_weights SELECT * REPLACE ($model_id AS model_id) FROM {{ fit }}_weights;
INSERT INTO main.fsel_saved_docs SELECT * REPLACE ($model_id AS model_id) FROM {{ fit }}_docs;
