WITH listed AS (
    SELECT unnest(main.fsel_metric_names()) AS name, unnest(main.fsel_metric_policies()) AS policy
)

SELECT
    name,
    policy,
    list_contains(main.fsel_metrics_without_basis(), name) AS without_basis,
    list_contains(main.fsel_metrics_on_documents(), name) AS on_documents
FROM listed
ORDER BY name;
