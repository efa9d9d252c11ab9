-- The folds of the training documents that are in `docs`.
SELECT f.fold, list(f.doc ORDER BY f.doc) AS docs
FROM main.fsel_require(main.fsel_validate_count('folds', $folds, 2))
CROSS JOIN main.fsel_folds($folds, $seed, doc_groups := $doc_groups) AS f
SEMI JOIN {{ docs }} AS d ON f.doc = d.doc
GROUP BY f.fold
ORDER BY f.fold;
