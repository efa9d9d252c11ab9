-- A message if the arguments that all scoring macros share cannot work.
CREATE MACRO main.fsel_validate_scoring(revision, metric, threshold, basis, source) AS
coalesce(
    main.fsel_validate_catalog(revision),
    main.fsel_validate_choice('metric', metric, main.fsel_metric_names()),
    main.fsel_validate_count('n', threshold, 1),
    main.fsel_validate_choice('basis', basis, ['df', 'tf']),
    CASE
        WHEN basis = 'tf' AND list_contains(main.fsel_metrics_without_basis(), metric)
            THEN concat('The metric ', metric, ' takes no basis: leave it out.')
        WHEN source IS null THEN main.fsel_validate_class_count(main.fsel_class_count())
    END
);
