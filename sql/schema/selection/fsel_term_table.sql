-- The rows of `term_scores`. It scores every term in every class, where `select_terms` takes a
-- short cut, because a filter on metric and n reaches the cube only through a plan without forks.
CREATE MACRO main.fsel_term_table(names) AS TABLE
    SELECT '' AS metric, 0 AS n, '' AS term, 0e0 AS score, 0::BIGINT AS rank;

-- The columns above stand in while the view is created, which spares binding every formula.
CREATE OR REPLACE MACRO main.fsel_term_table(names) AS TABLE
    WITH fsel_all_counts AS (
        SELECT * FROM main.fsel_counts(null, null, true)
    ),

    fsel_totals AS (
        SELECT
            s.metric, s.min_tf, s.term_id, s.df,
            main.fsel_default_policy(s.metric) AS policy,
            max(s.score) AS highest,
            main.fsel_round_to_zero(sum(s.score), sum(abs(s.score))) AS total,
            main.fsel_round_to_zero(sum(s.score * s.n_c / s.n), sum(abs(s.score))) AS weighted,
            s.k AS classes
        FROM main.fsel_apply_metrics(names, 'fsel_all_counts', 'df') AS s
        GROUP BY s.metric, s.min_tf, s.term_id, s.df, s.k
    ),

    fsel_all_terms AS (
        SELECT
            metric, min_tf, term_id, df,
            CASE policy
                WHEN 'max' THEN highest
                WHEN 'sum' THEN total
                WHEN 'mean' THEN total / classes
                ELSE weighted
            END AS score,
            score::FLOAT AS sort_score
        FROM fsel_totals
    )

    SELECT r.metric, r.min_tf AS n, r.term, r.score, r.rank
    FROM main.fsel_rank_terms('fsel_all_terms', null) AS r;
