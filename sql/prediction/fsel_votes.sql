-- What each neighbour adds to the score of each of its classes.
CREATE MACRO main.fsel_votes(neighbours, table_prefix, model_filter) AS TABLE
    WITH fsel_members AS (
        SELECT d.model_id, d.doc, unnest(d.class_ids) AS class_id
        FROM main.fsel_model_table(table_prefix, 'docs', model_filter) AS d
    ),

    fsel_voters AS (
        SELECT
            d.*,
            CASE WHEN m.classifier = 'knn_dynamic' THEN c.docs ELSE m.max_neighbors END
                AS max_neighbors,
            CASE
                WHEN m.classifier = 'knn_dynamic' THEN 1 / c.docs WHEN
                    m.config['vote'] = 'count'
                    THEN 1
            END AS fixed_vote
        FROM fsel_members AS d
        INNER JOIN
            main.fsel_model_table(table_prefix, 'models', model_filter) AS m
            ON d.model_id = m.model_id
        INNER JOIN
            main.fsel_model_table(table_prefix, 'classes', model_filter) AS c
            ON d.model_id = c.model_id AND d.class_id = c.class_id
    )

    SELECT
        neighbour_rows.model_id,
        neighbour_rows.doc,
        neighbour_rows.neighbour,
        neighbour_rows.cosine,
        v.class_id,
        coalesce(v.fixed_vote, neighbour_rows.cosine) AS vote
    FROM query_table(neighbours) AS neighbour_rows
    INNER JOIN
        fsel_voters AS v
        ON neighbour_rows.model_id = v.model_id AND neighbour_rows.neighbour = v.doc
    WHERE neighbour_rows.rank <= v.max_neighbors;
