-- The rows of main.fsel_list_units, for engines without its lambdas and Unicode tables.
-- The concatenation avoids an invalid plan from Spark's RemoveRedundantAliases over the UNION.
SELECT r.doc || '' AS doc, false AS is_character, r.run_index AS unit_index, r.run AS unit
FROM fsel_runs AS r
WHERE NOT regexp_matches(r.run, main.fsel_character_scripts())
UNION ALL
SELECT t.doc, true AS is_character, c.unit_index, c.unit
FROM fsel_normalised_texts AS t
CROSS JOIN unnest(str_split_regex(t.text, '')) WITH ORDINALITY AS c (unit, unit_index)
WHERE regexp_matches(t.text, main.fsel_character_scripts());
