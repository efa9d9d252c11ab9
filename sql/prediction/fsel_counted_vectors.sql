-- A saved model's vectors for counts of (doc, term, tf).
CREATE MACRO main.fsel_counted_vectors(counts, model) AS TABLE
    WITH fsel_known_postings AS (
        SELECT c.doc, t.term_id, c.tf
        FROM query_table(counts) AS c
        INNER JOIN
            main.fsel_model_table('fsel_saved', 'terms', main.fsel_model_id(model)) AS t
            ON c.term = t.term
    )

    SELECT * FROM main.fsel_vectors('fsel_known_postings', 'fsel_saved', main.fsel_model_id(model));
