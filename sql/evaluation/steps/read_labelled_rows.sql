-- The labelled rows of `staged`, and whether each is a document that trained one of $model_ids.
WITH training_docs AS (
    SELECT d.id, hash(d.text) AS digest
    FROM main.fsel_documents AS d
    SEMI JOIN main.fsel_saved_docs AS s ON d.id = s.id AND list_contains($model_ids, s.model_id)
)

SELECT
    coalesce(s.id, (s.rowid - $first_row + 1)::VARCHAR) AS id,
    s.text,
    s.labels,
    exists(
        SELECT 1 FROM training_docs AS t
        WHERE t.digest = hash(s.text)
            AND (s.id IS null OR s.id = t.id OR main.fsel_is_generated_id(t.id))
    ) AS has_trained
FROM {{ staged }} AS s
WHERE len(s.labels) > 0
ORDER BY s.rowid;
