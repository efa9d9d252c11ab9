-- The exported query over new_counts (doc, term, tf).
WITH fsel_docs AS (
    SELECT DISTINCT doc FROM new_counts
),

fsel_counts AS (
    SELECT doc, term, sum(tf)::DOUBLE AS tf FROM new_counts
    WHERE tf > 0
    GROUP BY doc, term
)

SELECT * FROM fsel_prediction_rows;
