-- The rows of fsel_stemmed in their order, with each stem replaced by its most frequent word.
SELECT * EXCLUDE (fsel_row) REPLACE (main.spelling(term) AS term)
FROM (SELECT *, row_number() OVER () AS fsel_row FROM fsel_stemmed)
ORDER BY fsel_row;
