-- Each term's highest score over all classes, also those that lack it.
-- With `max_count`, terms that cannot be among that many best are left out.
CREATE MACRO main.fsel_policy_max(scored, metric, threshold, basis, source, max_count) AS TABLE
    WITH fsel_best_present AS (
        SELECT
            s.term_id,
            max(s.df) AS df,
            max(main.fsel_profile_f(s.f, metric, basis)) AS f,
            count(*) AS class_count,
            max(s.score) AS score,
            max(s.score)::FLOAT AS sort_score
        FROM query_table(scored) AS s
        GROUP BY s.term_id
    ),

    fsel_cutoff AS (
        SELECT * FROM main.fsel_top_k_cutoff('fsel_best_present', max_count)
    ),

    fsel_high_absent AS (
        SELECT
            absent.*,
            row_number() OVER (PARTITION BY absent.df, absent.f ORDER BY absent.score DESC)
                AS class_rank
        FROM main.fsel_score_absent_pairs('fsel_best_present', metric, basis, source) AS absent
        INNER JOIN fsel_cutoff AS cutoffs ON absent.score::FLOAT >= cutoffs.cutoff
    ),

    -- Few terms could score higher by their absence, so only these are checked class by class.
    -- A term in m classes lacks one of the m + 1 best.
    fsel_absent_class_candidates AS MATERIALIZED (
        SELECT p.*, unnest(range(1, p.class_count + 2)) AS class_rank
        FROM fsel_best_present AS p
        INNER JOIN fsel_high_absent AS absent
            ON p.df = absent.df AND p.f = absent.f AND p.score < absent.score
        WHERE absent.class_rank = 1
    ),

    fsel_best_absent AS (
        SELECT p.term_id, max(absent.score) AS score
        FROM fsel_absent_class_candidates AS p
        INNER JOIN fsel_high_absent AS absent
            ON p.df = absent.df AND p.f = absent.f AND p.class_rank = absent.class_rank
                AND p.score < absent.score
        ANTI JOIN main.fsel_source_table(source, 'cube') AS c
            ON p.term_id = c.term_id AND absent.class_id = c.class_id AND c.tf >= threshold::INTEGER
        GROUP BY p.term_id
    )

    SELECT
        p.term_id, p.df,
        coalesce(absent.score, p.score) AS score,
        coalesce(absent.score::FLOAT, p.sort_score) AS sort_score
    FROM fsel_best_present AS p
    LEFT JOIN fsel_best_absent AS absent ON p.term_id = absent.term_id
    INNER JOIN
        fsel_cutoff AS cutoffs
        ON coalesce(absent.score::FLOAT, p.sort_score) >= cutoffs.cutoff;
