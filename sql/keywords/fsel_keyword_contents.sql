-- One row per document of the relation `docs`, with the search text of its passages that are not
-- boilerplate as `content`, and without the phrases in the list `excluded`.
CREATE MACRO main.fsel_keyword_contents(passages, docs, excluded) AS TABLE
    WITH fsel_joined_passages AS (
        SELECT p.doc, string_agg(p.passage, '  ') AS text
        FROM query_table(passages) AS p
        SEMI JOIN query_table(docs) AS d ON p.doc = d.doc
        WHERE NOT p.is_boilerplate
        GROUP BY p.doc
    ),

    fsel_search_texts AS (
        SELECT
            doc,
            main.fsel_blank_punctuation(main.fsel_normalise(text)) AS content,
            main.fsel_has_word_boundaries(text) AS has_boundaries
        FROM fsel_joined_passages
    ),

    fsel_masked_texts AS (
        SELECT
            s.doc,
            -- noqa: disable=PRS,LT01,LT02
            list_reduce(
                list_prepend(' ' || s.content || ' ', e.patterns),
                lambda fsel_text, fsel_pattern: replace(fsel_text, fsel_pattern, '   ')
            ) AS content,
            -- noqa: enable=all
            s.has_boundaries
        FROM fsel_search_texts AS s
        CROSS JOIN main.fsel_excluded_phrases(excluded) AS e
    )

    SELECT *
    FROM query_table(
            CASE WHEN excluded IS null THEN 'fsel_search_texts' ELSE 'fsel_masked_texts' END
        );
