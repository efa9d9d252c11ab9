-- One row per load, whose counts are in a directory of `location`, or else in a session's view.
CREATE TABLE IF NOT EXISTS main.fsel_spark_loads (name VARCHAR NOT NULL, location VARCHAR);

INSERT INTO main.fsel_spark_loads VALUES ($name, $location);

UPDATE main.fsel_database SET documents_at = $documents_at;
