SELECT (s.rowid - $first_row)::INTEGER AS doc, c.term, c.tf
FROM {{ staged_counts }} AS c
INNER JOIN {{ staged }} AS s ON c.id = s.id;
