-- Models and sweep cells that used another formula under this name no longer match it.
UPDATE main.fsel_saved_models SET has_redefined_metric = true
FROM main.fsel_user_metrics AS previous
WHERE previous.name = $name
    AND previous.query <> ($query)
    AND $name IN (config['metric'], config['weight_metric']);

DELETE FROM main.fsel_sweeps
WHERE $name IN (config['metric'], config['weight_metric']);

DELETE FROM main.fsel_user_metrics
WHERE name = $name;

INSERT INTO main.fsel_user_metrics VALUES ($name, $query, $policy, $description);
