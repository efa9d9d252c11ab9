-- Models restored without their documents are not stale.
UPDATE main.fsel_saved_models SET training_version = 0, has_redefined_metric = false;
