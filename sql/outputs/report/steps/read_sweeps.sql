-- The best 2,000 settings that were swept on the present documents, averaged over seeds and folds.
SELECT
    classifier, features, selector, metric, n, k, method,
    left(settings, 300) AS settings,
    round(avg(terms))::BIGINT AS terms,
    avg(macro_f1) AS macro_f1,
    stddev_samp(macro_f1) AS macro_f1_std
FROM main.sweeps
WHERE NOT stale
GROUP BY classifier, features, selector, metric, n, k, method, folds, sweeps.settings
ORDER BY avg(sweeps.macro_f1)::FLOAT DESC, avg(sweeps.terms) ASC, min(cell) ASC
LIMIT 2000;
