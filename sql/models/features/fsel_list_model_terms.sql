-- One row (doc, term) per occurrence in (doc, text) of what a saved model reads: its features, or
-- the corpus's terms.
CREATE MACRO main.fsel_list_model_terms(texts, model) AS TABLE
    WITH fsel_plain_texts AS (
        SELECT
            t.doc,
            CASE
                WHEN main.fsel_validate_text(t.text, model) IS null THEN t.text
                ELSE error('fsel: ' || main.fsel_validate_text(t.text, model))
            END AS text
        FROM query_table(texts) AS t
    ),

    fsel_text_units AS (
        SELECT * FROM main.fsel_list_units('fsel_plain_texts')
    ),

    fsel_text_features AS (
        SELECT f.doc, f.term FROM main.fsel_list_features('fsel_text_units') AS f
    ),

    fsel_text_tokens AS (
        SELECT * FROM main.fsel_list_tokens(texts)
    )

    SELECT *
    FROM query_table(
            CASE
                WHEN list_contains(main.fsel_feature_models(), model) THEN 'fsel_text_features'
                ELSE 'fsel_text_tokens'
            END
        );
