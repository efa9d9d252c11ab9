-- One row per metric.
CREATE VIEW main.metrics AS
SELECT
    entry.name AS name,
    entry.description AS description,
    entry.policy AS policy,
    entry.takes_basis AS takes_basis,
    entry.formula AS formula,
    entry.reference AS reference,
    entry.advice AS advice
FROM (SELECT unnest({{ metric_catalogue }}) AS entry);
