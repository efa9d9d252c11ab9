-- A feature's term_id is minus its rank, so that it joins no row of fsel_terms.
INSERT INTO {{ fit }}_terms BY NAME
SELECT $model_id AS model_id, term_id, term, score, -term_id AS rank, weight FROM {{ features }};
