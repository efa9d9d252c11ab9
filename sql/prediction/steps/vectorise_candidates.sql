-- Unit vectors of the documents' terms, weighted by their inverse frequency among `docs`.
WITH weighted AS (
    SELECT
        p.doc,
        p.term_id,
        main.fsel_smooth_idf(
            count(*) OVER (PARTITION BY p.term_id), (SELECT count(*) FROM {{ docs }})
        )
            AS weight
    FROM main.fsel_postings AS p
    SEMI JOIN {{ docs }} AS d ON p.doc = d.doc
)

SELECT doc, term_id, weight / sqrt(sum(weight * weight) OVER (PARTITION BY doc)) AS unit
FROM weighted;
