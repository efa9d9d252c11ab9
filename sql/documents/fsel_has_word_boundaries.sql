-- Whether every word of a text is between spaces in its search text. Emoji and scripts without
-- spaces touch their neighbours.
CREATE MACRO main.fsel_has_word_boundaries(raw) AS
CASE
    WHEN strlen(raw) = length(raw) THEN true
    ELSE NOT regexp_matches(raw, '[\p{So}' || main.fsel_han() || main.fsel_unspaced() || ']')
END;
