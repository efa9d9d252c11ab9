-- Text as it is spelled in terms. It has the same length as the result of fsel_compose.
CREATE MACRO main.fsel_normalise(raw) AS
CASE
    WHEN strlen(raw) = length(raw) THEN lower(raw)
    ELSE translate(lower(main.fsel_compose(raw)), {{ variants }}, {{ canonical_forms }})
END;
