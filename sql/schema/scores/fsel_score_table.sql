-- The rows of a score view: each of the metrics at every n from 1 to 20.
CREATE MACRO main.fsel_score_table(names) AS TABLE
    SELECT
        '' AS metric,
        0 AS n,
        '' AS term,
        '' AS class,
        0e0 AS score,
        0::BIGINT AS rank,
        true AS favours,
        0e0 AS lift, 0::BIGINT AS class_docs, 0::BIGINT AS other_docs;

-- The columns above stand in while the views are created, which spares binding every formula.
CREATE OR REPLACE MACRO main.fsel_score_table(names) AS TABLE
    WITH fsel_scored_pairs AS (
        SELECT * FROM main.fsel_score_pairs(names, null, 'df', null, null)
    )

    SELECT
        r.metric,
        r.min_tf AS n,
        r.term,
        r.class,
        r.score,
        r.rank,
        r.favours,
        r.lift,
        r.class_docs,
        r.other_docs
    FROM main.fsel_rank_pairs('fsel_scored_pairs', null) AS r;
