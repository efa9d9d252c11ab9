-- One row per metric, n from 1 to 20, term and class that holds it. Filter on metric and n.
CREATE VIEW main.scores AS
SELECT * FROM main.fsel_score_table(main.fsel_metric_names());
