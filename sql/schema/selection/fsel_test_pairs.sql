-- Scored pairs with p-values and Benjamini-Hochberg q-values.
-- Every term is tested in every class. Leaving out the classes that lack it would keep mostly
-- the small p-values, and so understate the false discovery rate.
CREATE MACRO main.fsel_test_pairs(scored, metric, basis, source) AS TABLE
    WITH fsel_present AS (
        SELECT
            s.min_tf,
            s.term_id,
            s.class_id,
            s.df,
            main.fsel_profile_f(s.f, metric, basis) AS f,
            s.score
        FROM query_table(scored) AS s
    ),

    fsel_profile_terms AS (
        SELECT df, f, count(DISTINCT term_id) AS terms FROM fsel_present
        GROUP BY df, f
    ),

    fsel_profile_class_terms AS (
        SELECT df, f, class_id, count(*) AS terms FROM fsel_present
        GROUP BY df, f, class_id
    ),

    fsel_tests AS (
        SELECT score, 1 AS test_count FROM fsel_present
        UNION ALL
        SELECT absent.score, p.terms - coalesce(h.terms, 0) AS test_count
        FROM main.fsel_score_absent_pairs('fsel_present', metric, basis, source) AS absent
        INNER JOIN fsel_profile_terms AS p ON absent.df = p.df AND absent.f = p.f
        LEFT JOIN
            fsel_profile_class_terms AS h
            ON absent.df = h.df AND absent.f = h.f AND absent.class_id = h.class_id
    )

    SELECT s.*, q.p_value, q.q_value
    FROM query_table(scored) AS s
    INNER JOIN main.fsel_q_values('fsel_tests') AS q ON s.score = q.score;
