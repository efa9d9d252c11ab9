-- The rows, in their order, with the labels that `mapping` (cells, labels) gives their cells.
SELECT r.* REPLACE (m.labels AS labels)
FROM {{ input_rows }} AS r
INNER JOIN {{ mapping }} AS m ON r.labels = m.cells
ORDER BY r.rowid;
