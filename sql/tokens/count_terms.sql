-- The (term, class, doc, tf) counts of any relation with id, label and text: a `source` for scores.
CREATE MACRO main.count_terms(relation) AS TABLE
    -- Rows are keyed by a digest, as row numbers could differ between the two reads of this CTE.
    WITH fsel_input_rows AS (
        SELECT
            md5_number(input_row.text::VARCHAR) AS doc,
            coalesce(input_row.id::VARCHAR, error('fsel: count_terms needs an id in every row.'))
                AS id,
            main.fsel_label_list(input_row.label) AS classes,
            input_row.text::VARCHAR AS text
        FROM main.fsel_require(main.fsel_validate_catalog({{ revision }}))
        CROSS JOIN query_table(relation) AS input_row
    ),

    fsel_texts AS (
        SELECT DISTINCT doc, text FROM fsel_input_rows
    ),

    fsel_labelled AS (
        SELECT doc, id, unnest(classes) AS class FROM fsel_input_rows
    )

    SELECT counts.term, labelled.class, labelled.id AS doc, coalesce(counts.tf, 0) AS tf
    FROM fsel_labelled AS labelled
    LEFT JOIN main.fsel_count_tokens('fsel_texts') AS counts ON labelled.doc = counts.doc;
