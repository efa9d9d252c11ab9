-- A stemmed term, with each stem shown as its most frequent word.
CREATE MACRO main.spelling(stemmed) AS (
    WITH fsel_totals AS (
        SELECT s.stem, s.word, sum(s.occurrences) AS occurrences
        FROM main.fsel_require(main.fsel_validate_catalog({{ revision }}))
        CROSS JOIN main.fsel_spellings AS s
        GROUP BY s.stem, s.word
        HAVING sum(s.occurrences) > 0
    ),

    fsel_most_frequent AS (
        SELECT t.stem, arg_min(t.word, (-t.occurrences, t.word)) AS word
        FROM fsel_totals AS t
        GROUP BY t.stem
    ),

    fsel_parts AS (
        SELECT
            unnest(string_split(stemmed, ' ')) AS fsel_stem,
            generate_subscripts(string_split(stemmed, ' '), 1) AS fsel_index
    )

    SELECT string_agg(coalesce(c.word, p.fsel_stem), ' ' ORDER BY p.fsel_index)
    FROM fsel_parts AS p
    LEFT JOIN fsel_most_frequent AS c ON p.fsel_stem = c.stem
);
