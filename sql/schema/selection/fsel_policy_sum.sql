-- Each term's sum, mean or weighted mean over all classes, also those that lack it:
-- what it would score if every class lacked it, corrected for the classes that hold it.
CREATE MACRO main.fsel_policy_sum(scored, policy, metric, basis, source) AS TABLE
    WITH fsel_present AS (
        SELECT
            s.term_id, s.class_id, s.df,
            main.fsel_profile_f(s.f, metric, basis) AS f,
            s.score * main.fsel_class_weight(policy, s.n_c / s.n, s.k) AS score
        FROM query_table(scored) AS s
    ),

    fsel_absent AS (
        SELECT
            s.class_id, s.df, s.f,
            s.score * main.fsel_class_weight(policy, s.n_c / s.n, s.k) AS score
        FROM main.fsel_score_absent_pairs('fsel_present', metric, basis, source) AS s
    ),

    fsel_absent_totals AS (
        SELECT df, f, sum(score) AS score, sum(abs(score)) AS magnitude
        FROM fsel_absent
        GROUP BY df, f
    ),

    fsel_corrections AS (
        SELECT
            held.term_id, max(held.df) AS df, max(held.f) AS f,
            sum(held.score - coalesce(absent.score, 0)) AS score,
            sum(abs(held.score)) AS magnitude
        FROM fsel_present AS held
        LEFT JOIN fsel_absent AS absent
            ON held.df = absent.df AND held.f = absent.f AND held.class_id = absent.class_id
        GROUP BY held.term_id
    )

    SELECT
        c.term_id, c.df,
        main.fsel_round_to_zero(
            c.score + coalesce(base.score, 0), c.magnitude + coalesce(base.magnitude, 0)
        ) AS score
    FROM fsel_corrections AS c
    LEFT JOIN fsel_absent_totals AS base ON c.df = base.df AND c.f = base.f;
