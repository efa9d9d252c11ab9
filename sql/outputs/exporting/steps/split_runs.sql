-- The runs of each text, by explicit character lists: the engines' Unicode tables differ.
-- Spark would compile the long pattern for each row if it were the argument of the split.
SELECT t.doc, r.run_index, r.run
FROM fsel_texts AS t
CROSS JOIN unnest(str_split_regex({{ spaced_runs }}, ' ')) WITH ORDINALITY AS r (run, run_index)
WHERE r.run <> '';
