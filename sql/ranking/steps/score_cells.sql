-- The rows of `cells` are in the order of sort_key, which a formula with a window may not keep.
WITH counts AS (
    SELECT *, $n AS n, $w AS w, $k AS k, $v AS v FROM {{ cells }}
)

SELECT
    (min_tf::BIGINT << 56) + (class_id::BIGINT << 32) + term_id AS sort_key,
    score::DOUBLE AS score
FROM main.fsel_apply_metrics([$metric], 'counts', $basis);
