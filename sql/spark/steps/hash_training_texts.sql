-- The stored documents that trained a model, with the text_hash of describe_staged.
SELECT
    CASE WHEN NOT main.fsel_is_generated_id(d.id) THEN d.id END AS id,
    CASE WHEN d.text <> '' THEN (hash(d.text) >> 1)::BIGINT END AS text_hash
FROM main.fsel_documents AS d
SEMI JOIN main.fsel_saved_docs AS s ON d.id = s.id AND s.model_id = $model_id;
