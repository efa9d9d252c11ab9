-- Ranks the columns of a matrix, given as entries (doc, term_id, tf) and samples (doc, class_id).
-- tf may be fractional, so the cube is built here, and filtered by n before the macro reads it.
WITH postings AS (
    SELECT doc, term_id, tf FROM {{ entries }}
    UNION ALL
    SELECT s.doc, null AS term_id, coalesce(sum(e.tf), 0) AS tf
    FROM {{ samples }} AS s
    LEFT JOIN {{ entries }} AS e ON s.doc = e.doc
    GROUP BY s.doc
),

sample_labels AS (
    SELECT doc, class_id, true AS is_first FROM {{ samples }}
),

whole_cube AS MATERIALIZED (
    SELECT * FROM main.fsel_histogram('postings', 'sample_labels')
),

fsel_subset_sizes AS MATERIALIZED (
    SELECT * FROM main.fsel_sizes_of('whole_cube')
),

fsel_subset_cube AS (
    SELECT * FROM whole_cube
    WHERE $n = 1 OR tf >= $n
),

-- These hide the stored names. Zero-padded, they break ties by the lower column index.
fsel_terms AS (
    SELECT r.range AS term_id, lpad(r.range::VARCHAR, 10, '0') AS term
    FROM range($column_count) AS r
),

fsel_classes AS (
    SELECT class_id, class_id::VARCHAR AS class FROM fsel_subset_sizes
)

SELECT s.term_id::BIGINT AS column_index, s.score
FROM main.fsel_require(coalesce(
        main.fsel_validate_scoring(main.fsel_revision(), lower($metric), $n, $basis, 'fsel_subset'),
        main.fsel_validate_selection(lower($metric), $policy, null, null, null)
    ))
CROSS JOIN
    main.fsel_select_terms(
        lower($metric), 0, $basis, $policy, 'fsel_subset',
        main.fsel_filters($min_df, null, $min_difference), null, null, null
    ) AS s
ORDER BY s.rank;
