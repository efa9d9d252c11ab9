-- The postings of plain words, with the word as `term_id`, for a database whose terms are stems,
-- characters or n-grams only. Where SQL cannot split the text, the stored terms stand in.
CREATE MACRO main.fsel_word_postings(passages) AS TABLE
    WITH fsel_split_words AS (
        SELECT
            c.doc,
            unnest(main.fsel_runs(regexp_replace(
                c.passage, '[' || main.fsel_han() || main.fsel_unspaced() || ']+', ' ', 'g'
            ))) AS word,
            1 AS tf
        FROM query_table(passages) AS c
        WHERE NOT c.is_boilerplate
        UNION ALL
        SELECT p.doc, unnest(string_split(t.term, ' ')) AS word, p.tf
        FROM main.fsel_postings AS p
        INNER JOIN main.fsel_terms AS t ON p.term_id = t.term_id
        WHERE main.fsel_is_unspaced(t.term) OR p.doc IN (
                SELECT d.doc FROM main.fsel_documents AS d
                WHERE d.is_counted
            )
    )

    SELECT doc, word AS term_id, sum(tf)::INTEGER AS tf
    FROM fsel_split_words
    GROUP BY doc, word;
