-- The lowest merit among the best `max_count` terms: a term below it need not be sorted or named.
CREATE MACRO main.fsel_top_k_cutoff(sort_scores, max_count) AS TABLE
    SELECT min(best.sort_score) AS cutoff
    FROM (
        SELECT m.sort_score FROM query_table(sort_scores) AS m
        ORDER BY m.sort_score DESC LIMIT max_count
    ) AS best;
