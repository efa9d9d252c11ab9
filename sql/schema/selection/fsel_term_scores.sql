-- One row per term: its score under a policy, and `sort_score` to sort by.
-- With `max_count`, terms that cannot be among that many best may be left out.
CREATE MACRO main.fsel_term_scores(
    scored, policy, metric, threshold, basis, source, max_count
) AS TABLE
    WITH fsel_by_max AS (
        SELECT * FROM main.fsel_policy_max(scored, metric, threshold, basis, source, max_count)
    ),

    fsel_sums AS (
        SELECT p.*, p.score::FLOAT AS sort_score
        FROM main.fsel_policy_sum(scored, policy, metric, basis, source) AS p
    ),

    fsel_by_sum AS (
        SELECT p.*
        FROM fsel_sums AS p
        INNER JOIN
            main.fsel_top_k_cutoff('fsel_sums', max_count) AS cutoffs
            ON p.sort_score >= cutoffs.cutoff
    ),

    fsel_by_round_robin AS (
        SELECT p.* EXCLUDE (best_rank), -p.best_rank AS sort_score
        FROM main.fsel_policy_round_robin(scored, source) AS p
    )

    SELECT *
    FROM query_table(
            'fsel_by_' || CASE WHEN policy IN ('mean', 'weighted') THEN 'sum' ELSE policy END
        );
