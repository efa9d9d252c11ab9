-- A message if the arguments that turn scores into a selection cannot work.
CREATE MACRO main.fsel_validate_selection(metric, policy, max_count, share, fdr) AS
coalesce(
    main.fsel_validate_choice(
        'policy', coalesce(policy, 'max'), ['max', 'sum', 'mean', 'weighted', 'round_robin']
    ),
    main.fsel_validate_count('k', coalesce(max_count, '1'), 1),
    main.fsel_validate_fraction('share', share),
    main.fsel_validate_fraction('fdr', fdr),
    CASE WHEN fdr IS NOT null THEN main.fsel_validate_test_metric(metric) END
);
