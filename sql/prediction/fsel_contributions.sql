-- The prediction join of every linear model: what each term adds to each class's score.
CREATE MACRO main.fsel_contributions(vectors, table_prefix, model_filter) AS TABLE
    SELECT v.model_id, v.doc, v.term_id, w.class_id, v.input * w.weight AS contribution
    FROM query_table(vectors) AS v
    INNER JOIN
        main.fsel_model_table(table_prefix, 'weights', model_filter) AS w
        ON v.model_id = w.model_id AND v.term_id = w.term_id;
