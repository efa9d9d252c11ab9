-- How many terms of a source are present somewhere, at each n from 1 to 20.
CREATE MACRO main.feature_space(source := null) AS TABLE
    SELECT space.*
    FROM main.fsel_require(main.fsel_validate_catalog({{ revision }}))
    CROSS JOIN main.fsel_feature_space(source) AS space
    ORDER BY space.n;
