-- Scored pairs with their names and their rank in the class: terms that favour it come first.
CREATE MACRO main.fsel_rank_pairs(scored, source) AS TABLE
    SELECT
        s.metric,
        s.min_tf,
        s.term_id,
        s.df,
        t.term,
        c.class,
        s.score,
        -- As FLOAT, scores that are equal on paper tie.
        row_number() OVER (
            PARTITION BY s.metric, s.min_tf, c.class
            ORDER BY s.favours DESC, s.score::FLOAT DESC, s.a DESC, t.term ASC
        ) AS rank,
        s.favours,
        main.fsel_lift(s.a, s.t, s.with_term, s.in_class) AS lift,
        s.df_c::BIGINT AS class_docs,
        (s.df - s.df_c)::BIGINT AS other_docs
    FROM query_table(scored) AS s
    INNER JOIN main.fsel_source_table(source, 'terms') AS t ON s.term_id = t.term_id
    INNER JOIN main.fsel_source_table(source, 'classes') AS c ON s.class_id = c.class_id;
