-- The terms of the vectors that compare documents: (model_id, term_id, term, rank, weight).
-- The postings have no n-gram features, so for those models they are all terms, weighted by idf.
CREATE MACRO main.fsel_vector_terms(model_filter) AS TABLE
    WITH fsel_frequencies AS (
        SELECT m.model_id, c.term_id, sum(c.first_docs)::DOUBLE AS df
        FROM main.fsel_model_table('fsel_saved', 'models', model_filter) AS m
        CROSS JOIN main.fsel_cube AS c
        WHERE m.config['features'] = 'auto' AND c.first_docs > 0
        GROUP BY m.model_id, c.term_id
    )

    SELECT t.model_id, t.term_id, t.term, t.rank, t.weight
    FROM main.fsel_model_table('fsel_saved', 'terms', model_filter) AS t
    WHERE t.term_id >= 0
    UNION ALL
    SELECT
        f.model_id, f.term_id, t.term,
        row_number() OVER (PARTITION BY f.model_id ORDER BY f.df DESC, t.term ASC)::INTEGER AS rank,
        main.fsel_smooth_idf(f.df, (SELECT max(z.n) FROM main.fsel_sizes AS z)) AS weight
    FROM fsel_frequencies AS f
    INNER JOIN main.fsel_terms AS t ON f.term_id = t.term_id;
