SELECT * FROM main.fsel_require(main.fsel_validate_count('k', $k, 1));

SELECT * FROM main.fsel_find_similar($counts, $model, $k);
