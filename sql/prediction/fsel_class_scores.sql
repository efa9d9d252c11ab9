-- One row per model, document of `docs` and class. `neighbours` is NULL if no model is a kNN.
CREATE MACRO main.fsel_class_scores(docs, vectors, neighbours, table_prefix, model_filter) AS TABLE
    WITH fsel_linear_sums AS (
        SELECT p.model_id, p.doc, p.class_id, sum(p.contribution) AS total
        FROM main.fsel_contributions(vectors, table_prefix, model_filter) AS p
        GROUP BY p.model_id, p.doc, p.class_id
    ),

    -- DuckDB 1.4 binds even the branch that a linear model does not take.
    fsel_no_neighbours AS (
        SELECT 0 AS model_id, 0 AS doc, 0 AS neighbour, 0e0 AS cosine, 0 AS rank
        WHERE false
    ),

    fsel_all_sums AS (
        SELECT * FROM fsel_linear_sums
        UNION ALL
        SELECT v.model_id, v.doc, v.class_id, sum(v.vote) AS total
        FROM main.fsel_votes(
                coalesce(neighbours, 'fsel_no_neighbours'), table_prefix, model_filter
            ) AS v
        GROUP BY v.model_id, v.doc, v.class_id
    ),

    fsel_matches AS (
        SELECT v.model_id, v.doc, count(*)::INTEGER AS matched_terms
        FROM query_table(vectors) AS v
        GROUP BY v.model_id, v.doc
    ),

    fsel_model_docs AS (
        SELECT m.model_id, d.doc, coalesce(matches.matched_terms, 0) AS matched_terms
        FROM query_table(docs) AS d
        CROSS JOIN main.fsel_model_table(table_prefix, 'models', model_filter) AS m
        LEFT JOIN fsel_matches AS matches ON m.model_id = matches.model_id AND d.doc = matches.doc
    )

    SELECT
        d.model_id,
        d.doc,
        c.class_id,
        c.intercept + coalesce(s.total, 0) AS score,
        d.matched_terms,
        c.precedence,
        c.threshold
    FROM fsel_model_docs AS d
    INNER JOIN
        main.fsel_model_table(table_prefix, 'classes', model_filter) AS c
        ON d.model_id = c.model_id
    LEFT JOIN
        query_table(CASE WHEN neighbours IS null THEN 'fsel_linear_sums' ELSE 'fsel_all_sums' END)
            AS s
        ON d.model_id = s.model_id AND d.doc = s.doc AND c.class_id = s.class_id;
