-- The documents whose postings count their words: no boilerplate, markup or phrase of the list
-- `excluded` is left out of them, or they were loaded as counts.
CREATE MACRO main.fsel_whole_documents(passages, excluded) AS TABLE
    WITH fsel_unedited_docs AS (
        SELECT p.doc
        FROM query_table(passages) AS p
        GROUP BY p.doc
        HAVING NOT bool_or(p.is_boilerplate OR p.is_edited)
    ),

    fsel_unmasked_docs AS (
        SELECT u.doc
        FROM fsel_unedited_docs AS u
        CROSS JOIN main.fsel_excluded_phrases(excluded) AS e
        WHERE e.patterns IS null
    )

    SELECT doc
    FROM query_table(
            CASE WHEN excluded IS null THEN 'fsel_unedited_docs' ELSE 'fsel_unmasked_docs' END
        )
    UNION ALL
    SELECT d.doc FROM main.fsel_documents AS d
    WHERE d.is_counted;
