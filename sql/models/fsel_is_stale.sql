-- Whether training a model again could change it, given its row and that of fsel_database.
CREATE MACRO main.fsel_is_stale(model_row, database_row) AS
model_row.training_version <> database_row.training_version OR model_row.has_redefined_metric;
