-- McNemar's exact two-sided test, on the documents that exactly one of two models gets right.
WITH totals AS (
    SELECT
        count(correct) AS trials,
        least(count(*) FILTER (WHERE correct = 'a'), count(*) FILTER (WHERE correct = 'b')) AS wins
    FROM {{ changed }}
),

tail AS (
    SELECT trials, unnest(range(wins + 1)) AS k FROM totals
)

SELECT
    least(1, 2 * sum(exp(
        lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) - trials * ln(2)
    ))) AS p_value
FROM tail;
