-- The rows of `boilerplate`, from the rows of `fsel_passages` and their documents' labels.
CREATE MACRO main.fsel_list_boilerplate(passages, labelled) AS TABLE
    WITH fsel_holders AS MATERIALIZED (
        SELECT DISTINCT p.passage_key, p.doc
        FROM query_table(passages) AS p
        WHERE p.is_boilerplate
    ),

    fsel_passage_texts AS (
        SELECT
            p.passage_key,
            -- Numbers that differ between the documents may identify one of them.
            CASE
                WHEN min(p.passage) = max(p.passage) THEN min(p.passage)
                ELSE main.fsel_mask_variable_parts(min(p.passage))
            END AS passage
        FROM query_table(passages) AS p
        WHERE p.is_boilerplate
        GROUP BY p.passage_key
    ),

    fsel_listed_passages AS (
        SELECT passage_key, trim(regexp_replace(passage, '[\s　]+', ' ', 'g')) AS listed_text
        FROM fsel_passage_texts
        -- A line of one short word, or without a letter, is masked but not worth listing.
        WHERE strlen(passage) >= 6 AND regexp_matches(passage, '\pL')
    ),

    fsel_totals AS (
        SELECT passage_key, count(*) AS docs FROM fsel_holders
        GROUP BY passage_key
    ),

    fsel_class_totals AS (
        SELECT h.passage_key, l.class_id, count(*) AS docs
        FROM fsel_holders AS h
        INNER JOIN query_table(labelled) AS l ON h.doc = l.doc
        GROUP BY h.passage_key, l.class_id
    )

    SELECT p.listed_text AS passage, t.docs, c.class_id, c.docs AS class_docs
    FROM fsel_listed_passages AS p
    INNER JOIN fsel_totals AS t ON p.passage_key = t.passage_key
    INNER JOIN fsel_class_totals AS c ON p.passage_key = c.passage_key;
