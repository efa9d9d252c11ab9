SELECT *
FROM main.fsel_require(coalesce(
        main.fsel_validate_count('k', $k, 1), main.fsel_validate_count('min_df', $min_df, 1)
    ));
