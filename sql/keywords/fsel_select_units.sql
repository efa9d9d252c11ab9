-- The rows of a shortlist without overlapping keywords: either a phrase stays or its fragments do.
CREATE MACRO main.fsel_select_units(candidates) AS TABLE
    WITH fsel_fragments AS (
        SELECT
            c.*,
            main.fsel_is_unspaced(c.keyword_key) AS is_unspaced,
            unnest(CASE
                WHEN is_unspaced THEN main.fsel_ngrams(string_split(c.keyword_key, ''), 1, 6, '')
                ELSE main.fsel_ngrams(string_split(c.keyword_key, ' '), 1, 2, ' ')
            END) AS fragment_key
        FROM query_table(candidates) AS c
    ),

    fsel_overlaps AS MATERIALIZED (
        SELECT
            p.class_id, p.keyword_key, p.fragment_key,
            p.df_c / f.df_c AS doc_share,
            p.strength / f.strength AS strength_share,
            p.is_unspaced AND length(p.fragment_key) = 1 AS is_character
        FROM fsel_fragments AS p
        INNER JOIN query_table(candidates) AS f
            ON p.class_id = f.class_id AND p.fragment_key = f.keyword_key
        WHERE p.keyword_key <> p.fragment_key
    ),

    -- A phrase is not the unit if one of its fragments separates the class much better.
    fsel_weak_phrases AS MATERIALIZED (
        SELECT class_id, keyword_key FROM fsel_overlaps
        WHERE doc_share < 0.6 AND strength_share < CASE WHEN is_character THEN 0.3 ELSE 0.55 END
    ),

    fsel_covered_fragments AS (
        SELECT o.class_id, o.fragment_key AS keyword_key
        FROM fsel_overlaps AS o
        WHERE o.doc_share >= 0.6 OR NOT EXISTS (
                SELECT 1 FROM fsel_weak_phrases AS w
                WHERE w.class_id = o.class_id AND w.keyword_key = o.keyword_key
            )
    )

    SELECT c.*
    FROM query_table(candidates) AS c
    ANTI JOIN fsel_weak_phrases AS w ON c.class_id = w.class_id AND c.keyword_key = w.keyword_key
    ANTI JOIN fsel_covered_fragments AS f
        ON c.class_id = f.class_id AND c.keyword_key = f.keyword_key;
