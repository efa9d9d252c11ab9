-- The cube of some postings (doc, term_id, tf) and labels (doc, class_id, is_first).
CREATE MACRO main.fsel_histogram(postings, labelled) AS TABLE
    SELECT
        p.term_id,
        l.class_id,
        p.tf,
        count(*) AS docs,
        count(*) FILTER (WHERE l.is_first) AS first_docs
    FROM query_table(postings) AS p
    INNER JOIN query_table(labelled) AS l ON p.doc = l.doc
    GROUP BY p.term_id, l.class_id, p.tf;
