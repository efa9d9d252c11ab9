-- One row (doc, term) per occurrence of a term in a relation of (doc, text).
CREATE MACRO main.fsel_list_tokens(texts) AS TABLE
    -- Each stage is a column, as each use of a macro is planned and has its patterns compiled.
    WITH fsel_text_runs AS (
        SELECT
            input_row.doc,
            CASE
                WHEN main.fsel_settings().html AND regexp_matches(input_row.text, '[<&]')
                    THEN error(
                            'fsel: This database reads HTML, which SQL cannot do. '
                            || main.fsel_python_hint()
                            || '.'
                        )
                ELSE input_row.text
            END AS text,
            main.fsel_runs(input_row.text) AS runs
        FROM query_table(texts) AS input_row
    ),

    fsel_text_words AS (
        SELECT doc, text, runs, main.fsel_split_scripts(runs, text) AS words FROM fsel_text_runs
    )

    SELECT doc, unnest(main.fsel_form_terms(text, runs, words)) AS term FROM fsel_text_words;
