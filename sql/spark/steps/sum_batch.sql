SELECT v.term_id, d.labels[1] AS class, sum(v.unit) AS total
FROM {{ fit }}_vectors AS v
INNER JOIN {{ docs }} AS d ON v.doc = d.doc
GROUP BY v.term_id, d.labels[1];
