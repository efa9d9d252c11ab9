UPDATE main.fsel_database
SET analysed_digest = $digest, analysed_revision = $revision, analysed_source = $source;
