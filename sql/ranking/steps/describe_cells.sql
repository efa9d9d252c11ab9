-- What the lists of pairs need beside a score. It depends on the basis, and not on the metric.
WITH counts AS (
    SELECT *, $n AS n, $w AS w FROM {{ cells }}
)

SELECT
    a,
    main.fsel_favours(a, t, with_term, in_class) AS favours,
    main.fsel_lift(a, t, with_term, in_class) AS lift
FROM main.fsel_cells('counts', $basis);
