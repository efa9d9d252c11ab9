DELETE FROM main.fsel_objects;

INSERT INTO main.fsel_objects BY NAME SELECT * FROM {{ installed }};
