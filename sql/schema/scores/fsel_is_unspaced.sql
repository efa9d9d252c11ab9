-- Whether a text has a character of a script that is written without spaces.
CREATE MACRO main.fsel_is_unspaced(raw) AS
strlen(raw) > length(raw)
AND regexp_matches(raw, '[' || main.fsel_han() || main.fsel_unspaced() || ']');
