-- The definition of neighbours: each document's most similar training documents, up to `max_count`
-- (NULL: as many as its model's vote needs). Batches get the same rows from a matrix product.
CREATE MACRO main.fsel_find_neighbours(
    vectors, training_vectors, table_prefix, model_filter, max_count
) AS TABLE
    WITH fsel_cosines AS (
        SELECT q.model_id, q.doc, v.doc AS neighbour, sum(q.unit * v.unit) AS cosine
        FROM query_table(vectors) AS q
        INNER JOIN
            query_table(training_vectors) AS v
            ON q.model_id = v.model_id AND q.term_id = v.term_id
        GROUP BY q.model_id, q.doc, v.doc
    )

    SELECT
        c.*,
        row_number()
            OVER (PARTITION BY c.model_id, c.doc ORDER BY c.cosine::FLOAT DESC, d.id ASC)
            AS rank
    FROM fsel_cosines AS c
    INNER JOIN
        main.fsel_model_table(table_prefix, 'docs', model_filter) AS d
        ON c.model_id = d.model_id AND c.neighbour = d.doc
    INNER JOIN
        main.fsel_model_table(table_prefix, 'models', model_filter) AS m
        ON c.model_id = m.model_id
    WHERE c.cosine > 0
    QUALIFY rank <= coalesce(max_count, m.max_neighbors);
