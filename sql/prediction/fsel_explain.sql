-- The parts of the predicted classes' scores, for one text as doc 0 of `texts`, and its counts.
-- A neighbour's vote is shared among the terms as they make up its cosine.
CREATE MACRO main.fsel_explain(counts, texts, model, top) AS TABLE
    WITH fsel_one_doc AS (
        SELECT 0 AS doc
    ),

    fsel_one_vector AS (
        SELECT * FROM main.fsel_counted_vectors(counts, model)
    ),

    fsel_query_neighbours AS (
        SELECT * FROM main.fsel_model_neighbours('fsel_one_vector', model)
    ),

    fsel_query_scores AS (
        SELECT *
        FROM main.fsel_model_scores(
                'fsel_one_doc', 'fsel_one_vector', 'fsel_query_neighbours', model
            )
    ),

    fsel_term_parts AS (
        SELECT p.term_id, p.class_id, p.contribution
        FROM main.fsel_contributions('fsel_one_vector', 'fsel_saved', main.fsel_model_id(model))
                AS p
        UNION ALL
        SELECT
            q.term_id,
            votes.class_id,
            sum(votes.vote * q.unit * v.unit / votes.cosine) AS contribution
        FROM main.fsel_votes('fsel_query_neighbours', 'fsel_saved', main.fsel_model_id(model))
                AS votes
        INNER JOIN
            main.fsel_saved_vectors AS v
            ON votes.model_id = v.model_id AND votes.neighbour = v.doc
        INNER JOIN fsel_one_vector AS q ON v.term_id = q.term_id
        GROUP BY q.term_id, votes.class_id
    ),

    fsel_parts AS (
        SELECT
            coalesce(w.word, t.term) AS term,
            p.class_id,
            sum(p.contribution * coalesce(w.share, 1)) AS contribution,
            false AS is_last
        FROM fsel_term_parts AS p
        INNER JOIN
            main.fsel_model_table('fsel_saved', 'terms', main.fsel_model_id(model)) AS t
            ON p.term_id = t.term_id
        LEFT JOIN main.fsel_explain_words(texts, model) AS w ON t.term = w.term
        GROUP BY coalesce(w.word, t.term), p.class_id
        UNION ALL
        SELECT '(intercept)' AS term, s.class_id, s.intercept AS contribution, true AS is_last
        FROM main.fsel_model_table('fsel_saved', 'classes', main.fsel_model_id(model)) AS s
    )

    SELECT parts.term, c.class, parts.contribution
    FROM fsel_parts AS parts
    INNER JOIN
        main.fsel_predict('fsel_query_scores', model, top) AS p
        ON parts.class_id = p.class_id
    INNER JOIN main.fsel_classes AS c ON parts.class_id = c.class_id
    ORDER BY p.rank ASC, parts.is_last ASC, parts.contribution::FLOAT DESC, parts.term ASC;
