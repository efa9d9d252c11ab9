-- One row per metric, n from 1 to 20 and term, under the metric's own policy.
-- Filter on metric and n.
CREATE VIEW main.term_scores AS
SELECT * FROM main.fsel_term_table(main.fsel_metric_names());
