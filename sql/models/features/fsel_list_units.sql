-- The two sequences of each (doc, text) that features are formed from: its runs that have no
-- character of fsel_character_scripts, and all its characters if it has one.
CREATE MACRO main.fsel_list_units(texts) AS TABLE
    WITH fsel_normalised AS (
        SELECT t.doc, main.fsel_normalise(t.text) AS normalised FROM query_table(texts) AS t
    ),

    fsel_sequences AS (
        SELECT
            t.doc,
            false AS is_character,
            list_filter(
                main.fsel_runs(t.text),
                lambda fsel_run: NOT regexp_matches(fsel_run, main.fsel_character_scripts())
            ) AS units
        FROM query_table(texts) AS t
        UNION ALL
        SELECT t.doc, true AS is_character, string_split(t.normalised, '') AS units
        FROM fsel_normalised AS t
        WHERE regexp_matches(t.normalised, main.fsel_character_scripts())
    )

    SELECT
        s.doc,
        s.is_character,
        generate_subscripts(s.units, 1) AS unit_index,
        unnest(s.units) AS unit
    FROM fsel_sequences AS s;
