-- The features that a model keeps, by rank, from `features` (feature_index, term, df) and
-- `class_counts` (feature_index, class_id, df_c, n_c) over $doc_count documents.
-- With $by_chi2 each class in turn picks its best feature; otherwise the most frequent are kept.
WITH described AS (
    SELECT
        feature_index, term, df,
        CASE
            WHEN term LIKE '[_]' THEN 'character'
            WHEN term LIKE '[__]' THEN 'character pair'
            WHEN term LIKE '[_\__]' ESCAPE '\' THEN 'character skip pair'
            WHEN term LIKE '[%' THEN 'subword'
            WHEN term LIKE '% * %' THEN 'skip pair'
            WHEN term LIKE '% %' THEN 'pair'
            ELSE 'word'
        END AS kind
    FROM {{ features }}
),

-- The columns that a metric reads; chi2 needs none of those that are 0.
favoured_pairs AS (
    SELECT
        c.feature_index AS term_id, c.class_id, f.df::DOUBLE AS df, c.df_c::DOUBLE AS df_c,
        c.n_c::DOUBLE AS n_c, $doc_count::DOUBLE AS n, 1 AS min_tf,
        0e0 AS f, 0e0 AS tf_c, 0e0 AS sq_c, 0e0 AS w_c, 0e0 AS w, 0e0 AS k, 0e0 AS v
    FROM {{ class_counts }} AS c
    INNER JOIN {{ features }} AS f ON c.feature_index = f.feature_index
    WHERE $by_chi2 AND f.df > 1 AND c.df_c / c.n_c > f.df / $doc_count
),

class_ranks AS (
    SELECT term_id, rank() OVER (PARTITION BY class_id ORDER BY score::FLOAT DESC) AS class_rank
    FROM main.fsel_apply_metrics(['chi2'], 'favoured_pairs', 'df')
),

best_ranks AS (
    SELECT term_id, min(class_rank) AS best_rank FROM class_ranks
    GROUP BY term_id
),

kept AS (
    SELECT d.*
    FROM described AS d
    LEFT JOIN best_ranks AS r ON d.feature_index = r.term_id
    WHERE d.df > 1 OR d.kind = 'word' OR d.kind LIKE 'character%'
    ORDER BY r.best_rank ASC NULLS LAST, d.df DESC, length(d.term) ASC, d.term ASC
    LIMIT $max_features
),

-- The log odds ratio in the best class. Its smoothing follows the class's share of the documents:
-- with a half in each cell, any rare feature would be evidence for the smallest classes.
strengths AS (
    SELECT
        c.feature_index,
        max(ln(
            (c.df_c + c.prior) / (c.n_c - c.df_c + c.prior)
            * ($doc_count - c.n_c - k.df + c.df_c + 1 - c.prior) / (k.df - c.df_c + 1 - c.prior)
        )) AS strength
    FROM (SELECT *, n_c / ($doc_count + 1) AS prior FROM {{ class_counts }}) AS c
    INNER JOIN kept AS k ON c.feature_index = k.feature_index
    GROUP BY c.feature_index
)

SELECT
    k.feature_index,
    k.term,
    s.strength AS score,
    main.fsel_term_weight('supervised', k.df, $doc_count, greatest(s.strength, 0))
    * CASE
        WHEN k.kind IN ('word', 'character pair') THEN 1
        WHEN k.kind = 'character' THEN 0.8
        WHEN k.kind IN ('pair', 'character skip pair') THEN 0.7
        ELSE 0.5
    END AS weight
FROM kept AS k
INNER JOIN strengths AS s ON k.feature_index = s.feature_index
ORDER BY s.strength::FLOAT DESC, k.term ASC;
