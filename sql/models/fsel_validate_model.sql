-- A message if the arguments that all classifying macros share cannot work.
CREATE MACRO main.fsel_validate_model(revision, model, parameter_name, max_count) AS
coalesce(
    main.fsel_validate_catalog(revision),
    CASE WHEN len(main.fsel_model_names()) = 0 THEN 'There is no model yet. Train one first.' END,
    main.fsel_validate_choice('model', model, main.fsel_model_names()),
    main.fsel_validate_count(parameter_name, max_count, 1)
);
