-- The tokens of word n-grams. An n-gram stays inside one group.
SELECT doc, 0 AS group_id, run_index AS token_index, run AS token FROM fsel_runs
WHERE NOT list_contains($stop_words, run);
