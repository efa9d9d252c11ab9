-- For each term, a pattern that matches all its forms in normalised text, in RE2 and JavaScript.
WITH words AS (
    SELECT
        term,
        unnest(string_split(term, ' ')) AS word,
        generate_subscripts(string_split(term, ' '), 1) AS word_index
    FROM (SELECT DISTINCT t.term FROM {{ terms }} AS t)
),

spellings AS (
    SELECT DISTINCT stem, word FROM main.fsel_spellings
),

forms AS (
    SELECT
        w.term,
        w.word_index,
        -- regexp_escape also escapes characters that JavaScript's Unicode mode forbids to escape.
        regexp_replace(coalesce(inflected.word, w.word), '[\\^$.*+?()[\]{}|]', '\\\0', 'g') AS form
    FROM words AS w
    LEFT JOIN spellings AS stemmed ON w.word = stemmed.word
    LEFT JOIN spellings AS inflected ON stemmed.stem = inflected.stem
),

alternatives AS (
    SELECT
        term,
        word_index,
        -- The longest form is first, as an alternation takes the first match.
        string_agg(form, '|' ORDER BY length(form) DESC, form ASC) AS pattern
    FROM forms
    GROUP BY term, word_index
)

SELECT
    term,
    string_agg(
        if(contains(pattern, '|'), '(?:' || pattern || ')', pattern),
        -- Stop words may separate the words of an n-gram.
        if(len(main.fsel_settings().stop_words) > 0, '.{0,30}?', '[\s\p{P}]*')
        ORDER BY word_index
    ) AS pattern,
    main.fsel_settings().tokenizer <> 'chars'
    AND NOT regexp_matches(term, '\p{So}|[' || main.fsel_han() || main.fsel_unspaced() || ']')
        AS has_word_boundaries
FROM alternatives
GROUP BY term
ORDER BY term;
