-- Each term's best rank in a class that it favours (NULL if none), and its score there.
CREATE MACRO main.fsel_policy_round_robin(scored, source) AS TABLE
    SELECT
        r.term_id, max(r.df) AS df,
        coalesce(-min((r.rank, -r.score)) FILTER (WHERE r.favours)[2], max(r.score)) AS score,
        min(r.rank) FILTER (WHERE r.favours) AS best_rank
    FROM main.fsel_rank_pairs(scored, source) AS r
    GROUP BY r.term_id;
