-- A message if the metric is not a test statistic.
CREATE MACRO main.fsel_validate_test_metric(metric) AS
CASE
    WHEN NOT list_contains(main.fsel_metrics_with_tests(), metric)
        THEN concat(
                'The metric ',
                metric,
                ' has no p-values. Choose from: ',
                list_aggr(main.fsel_metrics_with_tests(), 'string_agg', ', '),
                '.'
            )
END;
