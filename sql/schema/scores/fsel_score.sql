-- The rows of a `score_<metric>` macro, unsorted; with `max_count`, those of `top_terms`.
CREATE MACRO main.fsel_score(metric, threshold, basis, source, filters, max_count) AS TABLE
    WITH fsel_given_cube AS (
        SELECT * FROM main.fsel_cube_of_counts(source)
    ),

    fsel_scored_pairs AS (
        SELECT *
        FROM main.fsel_score_pairs(
                [metric], threshold, basis, main.fsel_given_source(source), filters
            )
    ),

    fsel_best_pairs AS (
        SELECT * FROM main.fsel_top_k_candidates('fsel_scored_pairs', coalesce(max_count, 1))
    )

    SELECT r.term, r.class, r.score, r.rank, r.favours, r.lift, r.class_docs, r.other_docs
    FROM main.fsel_rank_pairs(
            CASE WHEN max_count IS null THEN 'fsel_scored_pairs' ELSE 'fsel_best_pairs' END,
            main.fsel_given_source(source)
        ) AS r
    WHERE max_count IS null OR r.rank <= max_count;
