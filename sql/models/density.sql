-- One row per model and class: the mean cosine over the class's pairs of distinct documents.
CREATE VIEW main.density AS
WITH fsel_members AS (
    SELECT d.model_id, d.doc, unnest(d.class_ids) AS class_id
    FROM main.fsel_saved_docs AS d
    INNER JOIN main.fsel_saved_models AS m ON d.model_id = m.model_id
    WHERE m.max_neighbors IS NOT null OR d.doc IN (SELECT l.doc FROM main.fsel_lengths AS l)
),

fsel_term_products AS (
    SELECT v.model_id, d.class_id, pow(sum(v.unit), 2) - sum(v.unit * v.unit) AS products
    FROM main.fsel_training_vectors(null) AS v
    INNER JOIN fsel_members AS d ON v.model_id = d.model_id AND v.doc = d.doc
    GROUP BY v.model_id, d.class_id, v.term_id
),

fsel_class_docs AS (
    SELECT model_id, class_id, count(*) AS docs FROM fsel_members
    GROUP BY model_id, class_id
)

SELECT
    m.model AS model,
    c.class AS class,
    main.fsel_ratio(coalesce(sum(p.products), 0), s.docs * (s.docs - 1)) AS density
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN fsel_class_docs AS s
INNER JOIN main.fsel_saved_models AS m ON s.model_id = m.model_id
INNER JOIN main.fsel_classes AS c ON s.class_id = c.class_id
LEFT JOIN fsel_term_products AS p ON s.model_id = p.model_id AND s.class_id = p.class_id
GROUP BY m.model, c.class, s.docs;
