-- The number of documents in each period, as detect_drift names it.
SELECT p.period, count(*) AS docs
FROM main.fsel_document_periods($column_name, $period, null) AS p
GROUP BY p.period
ORDER BY p.period;
