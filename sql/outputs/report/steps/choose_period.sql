-- The shortest period that divides the dates of a column into 2 to $max_count periods, if any does.
WITH days AS (
    SELECT DISTINCT d.{{ column }}::DATE AS calendar_day FROM main.documents AS d
),

periods AS (
    SELECT unnest($periods) AS period, generate_subscripts($periods, 1) AS period_index
)

SELECT p.period
FROM periods AS p
CROSS JOIN days AS d
GROUP BY p.period, p.period_index
HAVING count(DISTINCT date_trunc(p.period, d.calendar_day)) BETWEEN 2 AND $max_count
ORDER BY p.period_index
LIMIT 1;
