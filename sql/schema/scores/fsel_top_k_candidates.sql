-- The scored pairs that favour their class and may be among its best `max_count`. Only these need
-- names and a sort. The heap behind `max` is for short lists, so a long one keeps them all.
CREATE MACRO main.fsel_top_k_candidates(scored, max_count) AS TABLE
    WITH fsel_favouring AS (
        SELECT s.* FROM query_table(scored) AS s
        WHERE s.favours
    ),

    fsel_cutoffs AS (
        SELECT class_id, max(score::FLOAT, least(max_count, 1000)::BIGINT)[-1] AS cutoff
        FROM fsel_favouring
        GROUP BY class_id
    )

    SELECT s.*
    FROM fsel_favouring AS s
    INNER JOIN fsel_cutoffs AS cutoffs ON s.class_id = cutoffs.class_id
    WHERE max_count > 1000 OR s.score::FLOAT >= cutoffs.cutoff;
