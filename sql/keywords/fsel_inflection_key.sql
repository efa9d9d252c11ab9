-- What the regular English inflections of a word share: -s, -ed and -ing are removed, and a
-- final e where no short word needs it, as in steps 1 and 5 of Porter's stemmer.
CREATE MACRO main.fsel_inflection_key(word) AS
CASE
    WHEN word IN ('news', 'series', 'evening', 'gas', 'dos', 'ios')
        OR NOT regexp_matches(word, '^[a-z''’]{2,}[sdge]$')
        THEN word
    ELSE list_transform(
            [
                regexp_replace(
                    regexp_replace(word, '[''’]s$|^(.+[^sui''’])s$', '\1'), '^(.{2,})ied?$', '\1y'
                )
            ],
            lambda fsel_singular: CASE
                -- rated, using
                WHEN regexp_full_match(fsel_singular, '[^aeiou]*[aeiouy][^aeiouwxy](ed|ing)')
                    THEN regexp_replace(fsel_singular, '(ed|ing)$', 'e')
                -- rate, use, need
                WHEN regexp_full_match(fsel_singular, '[^aeiou]*[aeiouy][^aeiouwxy]e|.*eed|.{3}')
                    THEN fsel_singular
                -- topped, transferring, cancelled
                WHEN regexp_matches(fsel_singular, '(bb|gg|mm|nn|pp|rr|tt|...ell)(ed|ing)$')
                    THEN regexp_replace(fsel_singular, '.(ed|ing)$', '')
                ELSE regexp_replace(fsel_singular, '^(.*[aeiouy].*)(?:ed|ing|e)$', '\1')
            END
        )[1]
END;
