-- The policy that a metric has unless another is named.
CREATE MACRO main.fsel_default_policy(requested) AS
main.fsel_metric_policies()[list_position(main.fsel_metric_names(), requested)];
