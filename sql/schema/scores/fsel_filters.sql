-- The filters on terms as one value; NULL if they keep every term.
CREATE MACRO main.fsel_filters(min_df, excluded, min_difference) AS
CASE
    WHEN coalesce(
            main.fsel_validate_count('min_df', min_df, 0),
            main.fsel_validate_fraction('min_difference', min_difference)
        ) IS NOT null
        THEN error(
                'fsel: ' || coalesce(
                    main.fsel_validate_count('min_df', min_df, 0),
                    main.fsel_validate_fraction('min_difference', min_difference)
                )
            )
    WHEN min_df > 1 OR excluded IS NOT null OR min_difference > 0
        THEN {
                'min_df': min_df::BIGINT,
                'excluded': coalesce(excluded::VARCHAR[], []),
                'min_difference': min_difference::DOUBLE
            }
END;
