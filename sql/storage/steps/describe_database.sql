DELETE FROM main.fsel_database;

INSERT INTO main.fsel_database (
    format_version, token_settings, next_doc, training_version, labelled_version
) VALUES ($format_version, $token_settings, 1, 0, 0);
