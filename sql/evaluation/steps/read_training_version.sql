SELECT training_version FROM main.fsel_database;
