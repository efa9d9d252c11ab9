-- One row per sweep cell and fold.
CREATE VIEW main.sweeps AS
SELECT
    s.cell AS cell,
    unnest(main.fsel_config_columns(s.config)),
    CASE WHEN s.folds IS null THEN 'test' ELSE 'cross-validation' END AS method,
    s.folds AS folds,
    s.seed AS seed,
    s.fold AS fold,
    s.terms AS terms,
    s.accuracy AS accuracy,
    s.micro_f1 AS micro_f1,
    s.macro_f1 AS macro_f1,
    avg(s.macro_f1) OVER (PARTITION BY s.cell) AS macro_f1_mean,
    stddev_samp(s.macro_f1) OVER (PARTITION BY s.cell) AS macro_f1_std,
    s.labelled_version <> db.labelled_version AS stale
FROM main.fsel_sweeps AS s
CROSS JOIN main.fsel_database AS db;
