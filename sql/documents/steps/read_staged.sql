SELECT rowid AS staged_row, id, text FROM {{ staged }}
WHERE rowid BETWEEN $first_row AND $last_row;
