-- The p-value and Benjamini-Hochberg q-value of each distinct chi-squared statistic with one degree
-- of freedom, in a relation of (score, test_count).
CREATE MACRO main.fsel_q_values(tests) AS TABLE
    WITH fsel_p_values AS (
        SELECT
            t.score,
            main.fsel_chi2_tail(t.score) AS p_value,
            sum(sum(t.test_count)) OVER ()
            / sum(sum(t.test_count)) OVER (ORDER BY t.score DESC) AS correction
        FROM query_table(tests) AS t
        WHERE t.test_count > 0
        GROUP BY t.score
    )

    SELECT score, p_value, min(p_value * correction) OVER (ORDER BY score) AS q_value
    FROM fsel_p_values;
