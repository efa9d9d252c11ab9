-- Tests each item's share of a period's documents against its share of the other periods', given
-- `items` (doc, item_id) and `periods` (doc, period_id). The test is G-squared with Yates's
-- correction, as most counts are small. An item that a period lacks is not scored if fewer than
-- `min_expected` documents were expected: it is one of the tests, with the p-value 1.
CREATE MACRO main.fsel_test_periods(items, periods, min_df, min_expected) AS TABLE
    WITH fsel_period_sizes AS MATERIALIZED (
        SELECT p.period_id, count(*) AS n_c, sum(count(*)) OVER ()::DOUBLE AS n
        FROM query_table(periods) AS p
        GROUP BY p.period_id
    ),

    fsel_item_counts AS MATERIALIZED (
        SELECT i.item_id, p.period_id, count(*) AS docs
        FROM query_table(items) AS i
        INNER JOIN query_table(periods) AS p ON i.doc = p.doc
        GROUP BY i.item_id, p.period_id
    ),

    fsel_item_totals AS MATERIALIZED (
        SELECT item_id, sum(docs)::DOUBLE AS df
        FROM fsel_item_counts
        GROUP BY item_id
        HAVING sum(docs) >= min_df
    ),

    fsel_period_cells AS MATERIALIZED (
        SELECT t.item_id, s.period_id, c.docs, t.df, s.n_c, s.n
        FROM fsel_item_counts AS c
        INNER JOIN fsel_item_totals AS t ON c.item_id = t.item_id
        INNER JOIN fsel_period_sizes AS s ON c.period_id = s.period_id
        UNION ALL
        SELECT t.item_id, s.period_id, 0 AS docs, t.df, s.n_c, s.n
        FROM fsel_item_totals AS t
        INNER JOIN fsel_period_sizes AS s ON t.df >= min_expected * s.n / s.n_c
        ANTI JOIN fsel_item_counts AS c ON t.item_id = c.item_id AND s.period_id = c.period_id
    ),

    fsel_corrected_cells AS (
        SELECT
            item_id AS term_id, period_id AS class_id, df, n_c, n,
            least(greatest(df * n_c / n, docs - 0.5), docs + 0.5) AS df_c
        FROM fsel_period_cells
    ),

    fsel_period_scores AS MATERIALIZED (
        SELECT s.term_id, s.class_id, s.score
        FROM main.fsel_score_document_counts('g2', 'fsel_corrected_cells') AS s
    ),

    fsel_period_tests AS (
        SELECT score, 1 AS test_count FROM fsel_period_scores
        UNION ALL
        SELECT
            0 AS score,
            (SELECT count(*) FROM fsel_item_totals) * (SELECT count(*) FROM fsel_period_sizes)
            - (SELECT count(*) FROM fsel_period_scores) AS test_count
    )

    SELECT c.*, q.*
    FROM main.fsel_defer_binding(items)
    CROSS JOIN fsel_period_cells AS c
    INNER JOIN fsel_period_scores AS s ON c.item_id = s.term_id AND c.period_id = s.class_id
    INNER JOIN main.fsel_q_values('fsel_period_tests') AS q ON s.score = q.score
    WHERE c.n_c < c.n;
