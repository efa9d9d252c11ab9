-- The words of `runs`, which occur in `raw`: unspaced scripts become character bigrams.
CREATE MACRO main.fsel_split_scripts(runs, raw) AS
CASE
    -- U+FF70 has no script, but can be folded to an unspaced character.
    WHEN NOT regexp_matches(raw, '[\x{ff70}' || main.fsel_unspaced() || ']') THEN runs
    ELSE flatten(list_transform(
            flatten(list_transform(
                runs,
                lambda fsel_run: regexp_extract_all(fsel_run, {{ script_pattern }})
            )),
            lambda fsel_segment: CASE
                WHEN regexp_matches(fsel_segment, '^[' || main.fsel_unspaced() || ']{2,}$')
                    THEN main.fsel_ngrams(string_split(fsel_segment, ''), 2, 2, '')
                ELSE [fsel_segment]
            END
        ))
END;
