-- The class that a table from `train_model` predicts for each row of a relation with id and text.
CREATE MACRO main.apply_model(model, relation, top := 1) AS TABLE
    WITH fsel_model_rows AS (
        SELECT 0 AS model_id, m.term AS term_id, m.class AS class_id, m.*
        FROM query_table(model) AS m
    ),

    fsel_applied_models AS (
        SELECT
            0 AS model_id,
            null::INTEGER AS max_neighbors,
            map(['vote'], ['sum']) AS config,
            min(classifier) AS classifier,
            CASE
                WHEN count(*) > 0 AND count(*) = count(DISTINCT [term_id, class_id])
                    THEN min(weighting)
                ELSE error('fsel: model must name a table with the rows of one train_model call.')
            END AS weighting
        FROM fsel_model_rows
    ),

    fsel_applied_terms AS (
        SELECT DISTINCT model_id, term_id, term_weight AS weight FROM fsel_model_rows
    ),

    fsel_applied_classes AS (
        SELECT DISTINCT
            model_id, class_id, intercept, precedence, null::DOUBLE AS threshold, 0 AS docs
        FROM fsel_model_rows
    ),

    fsel_applied_weights AS (
        SELECT model_id, term_id, class_id, weight FROM fsel_model_rows
        WHERE weight <> 0
    ),

    -- DuckDB 1.4 binds the votes of kNN even where they are unused.
    fsel_applied_docs AS (
        SELECT model_id, 0 AS doc, [class_id] AS class_ids FROM fsel_model_rows
        WHERE false
    ),

    fsel_inputs AS MATERIALIZED (
        SELECT row_number() OVER () AS doc, input_row.id, input_row.text::VARCHAR AS text
        FROM query_table(relation) AS input_row
        -- Joins with an empty model would skip its check.
        WHERE (SELECT m.weighting FROM fsel_applied_models AS m) IS NOT null
    ),

    fsel_input_postings AS (
        SELECT c.doc, c.term AS term_id, c.tf FROM main.fsel_count_tokens('fsel_inputs') AS c
    ),

    fsel_input_vectors AS (
        SELECT * FROM main.fsel_vectors('fsel_input_postings', 'fsel_applied', null)
    ),

    fsel_input_scores AS (
        SELECT *
        FROM main.fsel_class_scores('fsel_inputs', 'fsel_input_vectors', null, 'fsel_applied', null)
    )

    SELECT d.id, p.class_id AS class, p.score, p.matched_terms, p.rank
    FROM main.fsel_require(main.fsel_validate_count('top', top, 1))
    CROSS JOIN main.fsel_decide_classes('fsel_input_scores', top) AS p
    INNER JOIN fsel_inputs AS d ON p.doc = d.doc
    ORDER BY p.doc, p.rank;
