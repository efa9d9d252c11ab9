-- {{ description }} One row per n from 1 to 20, term and class that holds it.
CREATE VIEW main.score_{{ name }} AS
SELECT * EXCLUDE (metric) FROM main.fsel_score_table(['{{ name }}']);
