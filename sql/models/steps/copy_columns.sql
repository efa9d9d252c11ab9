-- An empty table with the columns of one of the fsel_saved tables.
SELECT * FROM query_table('fsel_saved_' || $part)
WHERE false;
