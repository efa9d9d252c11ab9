-- The batch's vectors as coordinates, in the order of a sparse matrix's rows.
SELECT v.doc, t.rank - 1 AS term_index, v.unit
FROM {{ fit }}_vectors AS v
INNER JOIN {{ fit }}_terms AS t ON v.term_id = t.term_id
ORDER BY v.doc, t.rank;
