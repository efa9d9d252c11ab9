-- The training documents nearest to the counts of one text.
CREATE MACRO main.fsel_find_similar(counts, model, max_count) AS TABLE
    WITH fsel_query_postings AS (
        SELECT c.doc, t.term_id, c.tf
        FROM query_table(counts) AS c
        INNER JOIN main.fsel_vector_terms(main.fsel_model_id(model)) AS t ON c.term = t.term
    ),

    fsel_one_vector AS (
        SELECT * FROM main.fsel_document_vectors('fsel_query_postings', main.fsel_model_id(model))
    ),

    fsel_candidates AS (
        SELECT * FROM main.fsel_training_vectors(main.fsel_model_id(model))
    )

    SELECT
        m.id,
        main.fsel_label_names(neighbour_rows.neighbour) AS class,
        neighbour_rows.cosine,
        neighbour_rows.rank,
        d.text
    FROM main.fsel_require(main.fsel_validate_documents())
    CROSS JOIN
        main.fsel_find_neighbours(
            'fsel_one_vector', 'fsel_candidates', 'fsel_saved', main.fsel_model_id(model), max_count
        ) AS neighbour_rows
    INNER JOIN
        main.fsel_saved_docs AS m
        ON neighbour_rows.model_id = m.model_id AND neighbour_rows.neighbour = m.doc
    LEFT JOIN main.fsel_documents AS d ON neighbour_rows.neighbour = d.doc AND NOT d.is_counted
    ORDER BY neighbour_rows.rank;
