-- Term scores (metric, min_tf, term_id, df, score, merit) with their names and ranks.
CREATE MACRO main.fsel_rank_terms(term_scores, source) AS TABLE
    SELECT
        s.metric, s.min_tf, s.term_id, t.term, s.score,
        row_number() OVER (
            PARTITION BY s.metric, s.min_tf
            ORDER BY s.sort_score DESC NULLS LAST, s.df DESC, t.term ASC
        ) AS rank
    FROM query_table(term_scores) AS s
    INNER JOIN main.fsel_source_table(source, 'terms') AS t ON s.term_id = t.term_id;
