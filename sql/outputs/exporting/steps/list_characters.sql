-- The tokens of character n-grams. An n-gram stays inside one group.
SELECT r.doc, r.run_index AS group_id, c.token_index, c.token
FROM fsel_runs AS r
CROSS JOIN unnest(str_split_regex(r.run, '')) WITH ORDINALITY AS c (token, token_index);
