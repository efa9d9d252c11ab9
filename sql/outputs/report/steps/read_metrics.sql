-- The metrics to offer: those of $names in their order, then a few of the user's own.
SELECT name, left(description, 300) AS description, advice
FROM main.metrics
WHERE list_contains($names, name) OR name IN (SELECT u.name FROM main.fsel_user_metrics AS u)
ORDER BY list_position($names, name) NULLS LAST, name
LIMIT len($names) + 3;
