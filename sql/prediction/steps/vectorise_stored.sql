WITH postings AS (
    SELECT p.* FROM main.fsel_postings AS p SEMI JOIN {{ docs }} AS d ON p.doc = d.doc
    UNION ALL
    SELECT doc, term_id, tf FROM {{ feature_postings }}
)

SELECT * FROM main.fsel_vectors('postings', $table_prefix, $model_id);
