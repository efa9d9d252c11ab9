-- One row, with the phrases of the list `excluded` as they occur in a search text, longest first.
-- A single word is excluded from the vocabulary instead, with its inflections.
CREATE MACRO main.fsel_excluded_phrases(excluded) AS TABLE
    WITH fsel_entries AS (
        SELECT
            trim(main.fsel_blank_punctuation(main.fsel_normalise(e.entry))) AS phrase,
            main.fsel_is_unspaced(phrase) AS is_unspaced
        FROM (SELECT unnest(excluded::VARCHAR[]) AS entry) AS e
    )

    SELECT
        list(
            CASE WHEN is_unspaced THEN phrase ELSE ' ' || phrase || ' ' END
            ORDER BY length(phrase) DESC, phrase ASC
        ) AS patterns
    FROM fsel_entries
    WHERE contains(phrase, ' ')
        OR (is_unspaced AND phrase NOT IN (SELECT t.term FROM main.fsel_terms AS t));
