-- The selected terms with their ids, unsorted. `max_count`, `share` and `fdr` can each limit them.
CREATE MACRO main.fsel_select_terms(
    metric, threshold, basis, policy, source, filters, max_count, share, fdr
) AS TABLE
    WITH fsel_scored_pairs AS (
        SELECT * FROM main.fsel_score_pairs([metric], threshold, basis, source, filters)
    ),

    fsel_all_terms AS (
        SELECT t.*, 0 AS min_tf, '' AS metric
        FROM main.fsel_term_scores(
                'fsel_scored_pairs', coalesce(policy, main.fsel_default_policy(metric)),
                metric, threshold, basis, source, CASE WHEN fdr IS null THEN max_count END
            ) AS t
    ),

    fsel_significant_terms AS (
        SELECT t.*
        FROM fsel_all_terms AS t
        SEMI JOIN main.fsel_test_pairs('fsel_scored_pairs', metric, basis, source) AS tested
            ON t.term_id = tested.term_id AND tested.favours AND tested.q_value <= fdr
    ),

    fsel_ranking AS (
        SELECT r.term_id, r.term, r.score, r.rank
        FROM main.fsel_rank_terms(
                CASE WHEN fdr IS null THEN 'fsel_all_terms' ELSE 'fsel_significant_terms' END,
                source
            ) AS r
        WHERE max_count IS null OR r.rank <= max_count
    ),

    fsel_ranking_share AS (
        SELECT r.*
        FROM fsel_ranking AS r
        WHERE r.rank <= (
                SELECT ceil(round(share * max(sizes.v), 6))
                FROM main.fsel_source_table(source, 'sizes') AS sizes
            )
    )

    SELECT *
    FROM query_table(CASE WHEN share IS null THEN 'fsel_ranking' ELSE 'fsel_ranking_share' END);
