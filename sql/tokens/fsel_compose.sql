-- Text with compatibility characters folded, without ignored characters, and composed (NFC).
-- The placeholders in sql/tokens are the file's token rules: see fsel_sql/tokens/rules.py.
CREATE MACRO main.fsel_compose(raw) AS
nfc_normalize(regexp_replace(
    regexp_replace(
        -- sqlfluff cannot parse a lambda with two parameters.
        -- noqa: disable=PRS,LT01,LT02
        list_reduce(
            list_distinct(regexp_extract_all(raw, {{ compatibility_pattern }})),
            -- DuckDB has no NFKC. Its longest expansion has 18 characters.
            lambda fsel_text, fsel_key: replace(fsel_text, fsel_key, split_part(
                substr(
                    {{ compatibility_folds }}, strpos({{ compatibility_folds }}, fsel_key) + 1, 18
                ),
                '|',
                1
            )),
            replace(raw, chr(0), ' ')  -- nfc_normalize drops whatever follows a NUL
        ),
        {{ ignored_pattern }}, '', 'g'
    ),
    {{ joiner_pattern }}, '\1', 'g'
));
