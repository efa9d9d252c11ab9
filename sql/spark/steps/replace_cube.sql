DELETE FROM main.fsel_cube;

INSERT INTO main.fsel_cube BY NAME SELECT * FROM {{ merged }};

DELETE FROM main.fsel_sizes;

INSERT INTO main.fsel_sizes SELECT * FROM main.fsel_sizes_of('fsel_cube');

UPDATE main.fsel_database
SET training_version = training_version + 1, labelled_version = labelled_version + 1;
