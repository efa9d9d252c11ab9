-- One row per occurrence of a feature in the rows of fsel_list_units, with the first and last unit
-- that it is formed from. ^ and $ stand for the ends of a text, < and > for those of a word.
-- Exports inline this, so it has no lambdas. fsel_sql/models/features.py is its array form.
CREATE MACRO main.fsel_list_features(units) AS TABLE
    WITH fsel_contexts AS (
        SELECT
            u.doc, u.is_character, u.unit_index, u.unit,
            CASE WHEN u.is_character THEN '[' ELSE '' END AS prefix,
            CASE WHEN u.is_character THEN ']' ELSE '' END AS suffix,
            CASE WHEN u.is_character THEN '' ELSE ' ' END AS pair_separator,
            CASE WHEN u.is_character THEN '_' ELSE ' * ' END AS skip_separator,
            lag(u.unit) OVER (PARTITION BY u.doc, u.is_character ORDER BY u.unit_index)
                AS previous_unit,
            lead(u.unit) OVER (PARTITION BY u.doc, u.is_character ORDER BY u.unit_index)
                AS next_unit,
            lag(u.unit_index) OVER (PARTITION BY u.doc, u.is_character ORDER BY u.unit_index)
                AS previous_index,
            lead(u.unit_index) OVER (PARTITION BY u.doc, u.is_character ORDER BY u.unit_index)
                AS next_index,
            count(*) OVER (PARTITION BY u.doc, u.is_character) AS unit_count,
            CASE WHEN u.is_character THEN 0 ELSE least(length(u.unit), 30) END AS start_count
        FROM query_table(units) AS u
    ),

    -- Slots: -3 the unit, -2 the pair that it ends, -1 the text's end, 0 the pair around it;
    -- then the subwords of 3 characters, and those of 4. Spark would repeat the window for a UNION.
    fsel_slots AS (
        SELECT c.*, unnest(generate_series(-3, 2 * c.start_count)) AS slot
        FROM fsel_contexts AS c
    )

    SELECT
        s.doc,
        s.is_character,
        CASE s.slot
            WHEN -2 THEN coalesce(s.previous_index, s.unit_index)
            WHEN 0 THEN coalesce(s.previous_index, s.next_index, s.unit_index)
            ELSE s.unit_index
        END AS first_index,
        CASE s.slot
            WHEN 0 THEN coalesce(s.next_index, s.previous_index, s.unit_index) ELSE s.unit_index
        END AS last_index,
        CASE
            WHEN s.slot > s.start_count
                THEN '[' || substring('<' || s.unit || '>', s.slot - s.start_count, 4) || ']'
            WHEN s.slot > 0 THEN '[' || substring('<' || s.unit || '>', s.slot, 3) || ']'
            ELSE s.prefix || CASE s.slot
                    WHEN -3 THEN s.unit
                    WHEN -2 THEN coalesce(s.previous_unit, '^') || s.pair_separator || s.unit
                    WHEN -1 THEN s.unit || s.pair_separator || '$'
                    ELSE
                        coalesce(s.previous_unit, '^') || s.skip_separator
                        || coalesce(s.next_unit, '$')
                END || s.suffix
        END AS term
    FROM fsel_slots AS s
    WHERE CASE s.slot
            WHEN -1 THEN s.next_unit IS null
            WHEN 0 THEN s.unit_count <= 500
            ELSE s.slot - s.start_count < length(s.unit)
        END;
