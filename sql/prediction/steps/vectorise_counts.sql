WITH batch_counts AS (
    SELECT c.* FROM {{ counts }} AS c SEMI JOIN {{ docs }} AS d ON c.doc = d.doc
)

SELECT * FROM main.fsel_counted_vectors('batch_counts', $model);
