-- What the token rules do with each code point, except plain non-ASCII separators.
WITH characters AS (
    SELECT code_point, chr(code_point) AS original FROM {{ code_points }}
),

described AS (
    SELECT
        code_point,
        original,
        main.fsel_normalise(original) AS folded,
        -- Nothing composes with a q.
        main.fsel_runs('q' || original || ' ' || original) AS runs,
        regexp_matches(original, main.fsel_han() || '|[' || main.fsel_unspaced() || ']')
            AS is_unspaced,
        -- Rare compatibility characters are left out: PostgreSQL searches a list linearly, and
        -- each character that expands to several needs a nested call.
        nfc_normalize(original) = original
        AND (
            NOT regexp_matches(original, $compatibility_pattern)
            OR (length(folded) = 1 AND regexp_matches(original, '[\x{a0}-\x{24ff}！-～]'))
            OR contains('ßẞﬀﬁﬂﬃﬄำ', original)
        ) AS is_listable,
        -- NFC sorts U+0345 after every other mark.
        code_point = 837
        OR nfc_normalize('q' || chr(837) || original) <> 'q' || chr(837) || original AS is_reordered
    FROM characters
)

SELECT
    * EXCLUDE (runs),
    len(runs) > 1 AS starts_run,
    runs[1] <> 'q' OR starts_run AS continues_run
FROM described
WHERE
    code_point < 128 OR continues_run OR folded <> original
    OR is_unspaced OR is_reordered OR NOT is_listable
ORDER BY code_point;
