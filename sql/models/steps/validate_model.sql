SELECT *
FROM main.fsel_require(
        main.fsel_validate_model(main.fsel_revision(), $model, $parameter_name, $max_count)
    );
