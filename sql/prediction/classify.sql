-- The predicted class of each row of a relation; with `top`, the best few. `id` and `text` name its
-- columns.
-- A text that SQL cannot tokenise gets one row, with NULL answers and a `problem`.
CREATE MACRO main.classify(
    relation, model := 'default', top := 1, min_confidence := null, min_precision := null,
    id := 'id', text := 'text'
) AS TABLE
    WITH fsel_named_rows AS (
        SELECT
            struct_extract(fsel_row, id) AS row_id,
            struct_extract(fsel_row, text)::VARCHAR AS row_text
        FROM query_table(relation) AS fsel_row
    ),

    fsel_inputs AS MATERIALIZED (
        SELECT
            row_number() OVER () AS doc,
            r.row_text AS text,
            -- fsel_format_predictions passes the id through, whatever its type.
            {
                'id': r.row_id,
                'problem': main.fsel_validate_text(r.row_text, model)
            } AS id
        FROM fsel_named_rows AS r
    ),

    fsel_valid_inputs AS (
        SELECT i.doc, i.text FROM fsel_inputs AS i
        WHERE i.id.problem IS null
    ),

    fsel_input_terms AS (
        SELECT * FROM main.fsel_list_model_terms('fsel_valid_inputs', model)
    ),

    fsel_term_counts AS (
        SELECT i.doc, count(DISTINCT hash(i.term)) AS term_count FROM fsel_input_terms AS i
        GROUP BY i.doc
    ),

    -- Counting the ids of known terms is several times as fast as counting all terms.
    fsel_input_postings AS (
        SELECT i.doc, t.term_id, count(*)::INTEGER AS tf
        FROM fsel_input_terms AS i
        INNER JOIN
            main.fsel_model_table('fsel_saved', 'terms', main.fsel_model_id(model)) AS t
            ON i.term = t.term
        GROUP BY i.doc, t.term_id
    ),

    fsel_cutoff AS (
        SELECT * FROM main.fsel_confidence_cutoff(model, min_confidence, min_precision)
    ),

    -- The optimiser underestimates the vectors. The second part is empty, but raises its estimate.
    -- So a large batch probes the weights in the order of its documents, and sums twice as fast.
    fsel_input_vectors AS (
        SELECT v.model_id, v.doc, v.term_id, v.unit, v.input
        FROM main.fsel_vectors('fsel_input_postings', 'fsel_saved', main.fsel_model_id(model)) AS v
        UNION ALL
        SELECT r.range::INTEGER AS model_id, i.doc, 0 AS term_id, 0e0 AS unit, 0e0 AS input
        FROM fsel_inputs AS i
        CROSS JOIN range(10000) AS r
        WHERE sin(r.range) > 1
        ORDER BY doc
    ),

    fsel_input_neighbours AS (
        SELECT * FROM main.fsel_model_neighbours('fsel_input_vectors', model)
    ),

    fsel_input_scores AS (
        SELECT *
        FROM main.fsel_model_scores(
                'fsel_inputs', 'fsel_input_vectors', 'fsel_input_neighbours', model
            )
    )

    SELECT
        answers.id.id,
        CASE WHEN answers.id.problem IS null THEN answers.class END AS class,
        CASE WHEN answers.id.problem IS null THEN answers.score END AS score,
        CASE WHEN answers.id.problem IS null THEN answers.matched_terms END AS matched_terms,
        CASE WHEN answers.id.problem IS null THEN answers.confidence END AS confidence,
        CASE WHEN answers.id.problem IS null THEN answers.rank END AS rank,
        CASE WHEN answers.id.problem IS null THEN answers.novelty END AS novelty,
        answers.id.problem
    FROM main.fsel_require(main.fsel_validate_model({{ revision }}, model, 'top', top))
    CROSS JOIN
        main.fsel_format_predictions(
            'fsel_inputs', 'fsel_input_scores', 'fsel_term_counts', 'fsel_cutoff', model, top
        ) AS answers
    WHERE answers.id.problem IS null OR answers.rank = 1;
