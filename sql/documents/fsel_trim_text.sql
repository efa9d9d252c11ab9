-- `trim`, which decodes every character, only for a text that needs it.
CREATE MACRO main.fsel_trim_text(raw) AS
CASE
    WHEN regexp_matches(raw, '^\p{Zs}') OR regexp_matches(raw, '\p{Zs}$') THEN trim(raw) ELSE raw
END;
