-- What each word of a text adds to the predicted class. With the intercept, that is its score.
CREATE MACRO main.explain_text(content, model := 'default', top := 1) AS TABLE
    WITH fsel_query_text AS (
        SELECT 0 AS doc, content::VARCHAR AS text
    ),

    fsel_query_counts AS (
        SELECT * FROM main.fsel_count_model_terms('fsel_query_text', model)
    )

    SELECT parts.*
    FROM main.fsel_require(main.fsel_validate_model({{ revision }}, model, 'top', top))
    CROSS JOIN main.fsel_explain('fsel_query_counts', 'fsel_query_text', model, top) AS parts;
