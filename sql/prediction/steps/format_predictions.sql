-- `docs` is (doc, id, term_count).
WITH cutoffs AS (
    SELECT $cutoff::DOUBLE AS cutoff
)

SELECT * EXCLUDE (fsel_checked)
FROM main.fsel_require(main.fsel_validate_count('top', $top, 1))
CROSS JOIN main.fsel_format_predictions($docs, $scores, $docs, 'cutoffs', $model, $top);
