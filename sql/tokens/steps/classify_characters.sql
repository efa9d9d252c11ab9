-- The entries of RuleEngine's lookup tables for each code point, from the words of test texts.
-- The test texts are rows, so that the rules' patterns are compiled once.
WITH normalised AS (
    SELECT code_point, chr(code_point) AS original, main.fsel_normalise(original) AS folded
    FROM {{ code_points }}
),

test_texts AS (
    SELECT
        *,
        unnest(['between_letters', 'between_emoji', 'repeated']) AS test_name,
        -- A Hangul letter can compose with the one before, as a mark does.
        unnest([
            concat('q', original, 'q'),
            concat('😀', original, '😀'),
            concat(repeat(original, 3), folded, ' ᄀ', original, '가', original)
        ]) AS test_text
    FROM normalised
),

test_words AS MATERIALIZED (
    SELECT * EXCLUDE (test_text), main.fsel_words(test_text) AS words FROM test_texts
),

results AS (
    SELECT
        code_point,
        original,
        folded,
        bool_or(test_name = 'between_letters' AND words = ['q', 'q']) AS is_separator,
        bool_or(test_name = 'between_emoji' AND words = ['😀', '😀']) AS separates_emoji,
        bool_or(test_name = 'repeated' AND words = [
            original, original, original, original, 'ᄀ', original, '가', original
        ]) AS is_emoji,
        bool_or(
            test_name = 'repeated' AND length(folded) = 1
            AND words = [repeat(folded, 4), concat('ᄀ', folded, '가', folded)]
        ) AS is_letter
    FROM test_words
    GROUP BY ALL
)

SELECT
    code_point,
    CASE
        WHEN folded = '' AND separates_emoji THEN 'IGNORED'
        WHEN is_emoji THEN 'EMOJI'
        WHEN is_letter OR is_separator OR list_contains($connectors, folded) THEN 'SIMPLE'
        ELSE 'CONTEXTUAL'
    END AS kind,
    unicode(CASE
        WHEN is_letter OR list_contains($connectors, folded) THEN folded
        WHEN is_separator THEN ' '
        ELSE original
    END) AS replacement,
    CASE WHEN kind <> 'CONTEXTUAL' AND length(folded) = 1 THEN unicode(folded) ELSE 0 END
        AS normal_form,
    regexp_matches(original, main.fsel_han()) AS is_han
FROM results;
