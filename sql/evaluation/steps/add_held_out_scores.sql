INSERT INTO {{ held_out_scores }} BY NAME
SELECT s.*, $fold AS fold, 1 AS multiplicity FROM {{ scores }} AS s;
