-- Text with the HTML entities decoded that are part of a word or of an escaped tag.
-- An accented letter becomes its base letter. Some feeds drop the ampersand of an entity.
CREATE MACRO main.fsel_decode_entities(raw) AS
CASE
    WHEN NOT contains(raw, ';') THEN raw
    WHEN NOT regexp_matches(raw, '&#?\w+;|#\d+;|quot;') THEN raw
    ELSE regexp_replace(
            regexp_replace(
                replace(replace(replace(raw, '&amp;', '&'), '&lt;', '<'), '&gt;', '>'),
                '[& ]#0?39;|&(?:#x27|#8217|apos|rsquo);', '''', 'g'
            ),
            '&(\w)(?:acute|grave|uml|circ|tilde|cedil|ring|slash);|&?(?:#\d+|\bquot|\bamp);',
            '\1',
            'g'
        )
END;
