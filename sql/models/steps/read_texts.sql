-- The texts of `docs` (doc, row_index), in that order. Ready counts have none.
SELECT CASE WHEN d.is_counted THEN '' ELSE d.text END AS text
FROM main.fsel_documents AS d
INNER JOIN {{ docs }} AS requested ON d.doc = requested.doc
ORDER BY requested.row_index;
