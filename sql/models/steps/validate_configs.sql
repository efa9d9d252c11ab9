-- The first error in `configs`, whose values are all text.
SELECT
    coalesce(
        main.fsel_validate_scoring(main.fsel_revision(), r.metric, r.n, r.basis, null),
        main.fsel_validate_selection(r.metric, r.policy, r.k, r.share::DOUBLE, r.fdr::DOUBLE),
        main.fsel_validate_choice(
            'weight_metric', coalesce(r.weight_metric, r.metric), main.fsel_metric_names()
        ),
        main.fsel_validate_count('neighbours', coalesce(r.neighbours, '1'), 1)
    ) AS message
FROM {{ configs }} AS r
WHERE message IS NOT null
ORDER BY message
LIMIT 1;
