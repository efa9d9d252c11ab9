-- Ranked keywords with their most frequent form in the class, and a passage that has it.
CREATE MACRO main.fsel_illustrate_keywords(ranked, forms, occurrences, labelled, passages) AS TABLE
    WITH fsel_ranked_forms AS MATERIALIZED (
        SELECT r.class_id, f.keyword_key, f.form, f.form_id
        FROM query_table(ranked) AS r
        INNER JOIN query_table(forms) AS f ON r.keyword_key = f.keyword_key
    ),

    fsel_ranked_occurrences AS (
        SELECT o.doc, o.form_id FROM query_table(occurrences) AS o
        SEMI JOIN fsel_ranked_forms AS r ON o.form_id = r.form_id
    ),

    fsel_form_examples AS (
        SELECT
            l.class_id, o.form_id,
            count(*) AS docs,
            arg_min(o.doc, (abs(l.byte_count - 70)::UHUGEINT << 64) + l.text_hash) AS doc
        FROM fsel_ranked_occurrences AS o
        INNER JOIN query_table(labelled) AS l ON o.doc = l.doc
        GROUP BY l.class_id, o.form_id
    ),

    fsel_class_forms AS (
        SELECT r.class_id, r.keyword_key, r.form, e.docs, e.doc
        FROM fsel_form_examples AS e
        INNER JOIN fsel_ranked_forms AS r ON e.class_id = r.class_id AND e.form_id = r.form_id
    ),

    fsel_displayed_forms AS MATERIALIZED (
        SELECT *, ' ' || trim(main.fsel_blank_punctuation(form)) || ' ' AS pattern
        FROM fsel_class_forms
        QUALIFY row_number() OVER (PARTITION BY class_id, keyword_key ORDER BY docs DESC, form ASC)
            = 1
    ),

    fsel_example_passages AS MATERIALIZED (
        SELECT
            p.doc,
            trim(regexp_replace(p.passage, '\s+', ' ', 'g')) AS passage,
            ' ' || main.fsel_blank_punctuation(main.fsel_normalise(p.passage)) || ' ' AS content
        FROM query_table(passages) AS p
        SEMI JOIN fsel_displayed_forms AS f ON p.doc = f.doc
        WHERE NOT p.is_boilerplate
    ),

    fsel_examples AS (
        SELECT
            f.class_id, f.keyword_key, p.passage,
            greatest(
                strpos(lower(p.passage), split_part(trim(f.pattern), ' ', 1)),
                strpos(lower(p.passage), f.form)
            ) AS form_index
        FROM fsel_displayed_forms AS f
        INNER JOIN fsel_example_passages AS p ON f.doc = p.doc
        WHERE contains(p.content, trim(f.pattern))
        QUALIFY row_number() OVER (
                PARTITION BY f.class_id, f.keyword_key
                ORDER BY
                    contains(p.content, f.pattern) DESC,
                    abs(strlen(p.passage) - 90) ASC,
                    p.passage ASC
            ) = 1
    )

    SELECT
        r.*,
        -- A name keeps its punctuation: asp.net, pl/sql, r&d.
        coalesce(
            list_filter(
                list_transform(
                    ['.', '/', '_', '&'], lambda fsel_mark: replace(f.form, ' ', fsel_mark)
                ),
                lambda fsel_spelling: contains(lower(e.passage), fsel_spelling)
            )[1],
            f.form
        ) AS form,
        CASE
            WHEN length(e.passage) <= 160 THEN e.passage
            ELSE concat(
                    CASE WHEN e.form_index > 61 THEN '…' END,
                    substr(e.passage, greatest(e.form_index - 60, 1), 158),
                    CASE WHEN length(e.passage) > greatest(e.form_index - 60, 1) + 157 THEN '…' END
                )
        END AS passage
    FROM query_table(ranked) AS r
    LEFT JOIN fsel_displayed_forms AS f ON r.class_id = f.class_id AND r.keyword_key = f.keyword_key
    LEFT JOIN fsel_examples AS e ON r.class_id = e.class_id AND r.keyword_key = e.keyword_key;
