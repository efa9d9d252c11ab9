-- A term's strength is its best score in any class.
INSERT INTO {{ strengths }}
SELECT $metric AS metric, best.term_id, best.score
FROM main.fsel_policy_max($scores, $metric, 1, 'df', $source, null) AS best;
