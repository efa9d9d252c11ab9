SELECT * FROM main.fsel_require(main.fsel_validate_count('top', $top, 1));

SELECT * FROM main.fsel_explain($counts, $texts, $model, $top);
