-- `per_class`: in each class's own fit, a term is weighted by its score there instead of its best.
-- The scale is the term's factor (kind 0) times its factor in the class (kind 1), or where the
-- class lacks it, times that of its profile (kind 2).
WITH term_profiles AS (
    SELECT DISTINCT term_id, df, f FROM {{ scores }}
),

profiles AS (
    SELECT df, f, row_number() OVER (ORDER BY df, f) - 1 AS profile_index
    FROM term_profiles
    GROUP BY df, f
),

fitted_terms AS (
    SELECT t.term_id, t.rank - 1 AS term_index, p.profile_index, best.strength
    FROM {{ fit }}_terms AS t
    INNER JOIN {{ strengths }} AS best ON t.term_id = best.term_id
    INNER JOIN term_profiles AS u ON t.term_id = u.term_id
    INNER JOIN profiles AS p ON u.df = p.df AND u.f = p.f
    WHERE best.metric = $metric AND best.strength > 0 AND t.model_id = $model_id
),

factors AS (
    SELECT 0 AS kind, term_index, profile_index, 0 AS class_id, 1 / strength AS factor
    FROM fitted_terms
    UNION ALL
    SELECT 1 AS kind, t.term_index, t.profile_index, s.class_id, abs(s.score) AS factor
    FROM {{ scores }} AS s
    INNER JOIN fitted_terms AS t ON s.term_id = t.term_id
    UNION ALL
    SELECT 2 AS kind, 0 AS term_index, p.profile_index, a.class_id, abs(a.score) AS factor
    FROM {{ absent_scores }} AS a
    INNER JOIN profiles AS p ON a.df = p.df AND a.f = p.f
)

SELECT * REPLACE (pow(factor, $power / 2) AS factor) FROM factors;
