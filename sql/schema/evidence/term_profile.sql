-- A term's score and rank in each class that holds it, at each n from 1 to 20.
CREATE MACRO main.term_profile(term, metric := 'chi2', basis := 'df', source := null) AS TABLE
    WITH fsel_scored_pairs AS (
        SELECT s.*
        FROM main.fsel_require(
                main.fsel_validate_scoring({{ revision }}, lower(metric), 1, basis, source)
            )
        CROSS JOIN main.fsel_score_pairs([lower(metric)], null, basis, source, null) AS s
    )

    SELECT r.min_tf AS n, r.* EXCLUDE (metric, min_tf, term_id, df)
    FROM main.fsel_rank_pairs('fsel_scored_pairs', source) AS r
    WHERE r.term IN (term, main.fsel_normalise(trim(term)))
    ORDER BY r.min_tf, r.rank, r.class;
