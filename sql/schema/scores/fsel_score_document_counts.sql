-- Scores of a relation of (term_id, class_id, df_c, df, n_c, n) by a metric that reads only these.
CREATE MACRO main.fsel_score_document_counts(metric, counts) AS TABLE
    WITH fsel_padded_counts AS (
        SELECT
            c.term_id, c.class_id, c.df_c::DOUBLE AS df_c, c.df::DOUBLE AS df,
            c.n_c::DOUBLE AS n_c, c.n::DOUBLE AS n,
            1 AS min_tf, 0 AS k, 0 AS f, 0 AS tf_c, 0 AS w_c, 0 AS w
        FROM query_table(counts) AS c
    )

    SELECT s.*, main.fsel_favours(s.a, s.t, s.with_term, s.in_class) AS favours
    FROM main.fsel_apply_metrics([metric], 'fsel_padded_counts', 'df') AS s;
