-- A generated id changes with any column, so the other rows are paired with stored documents by
-- text and occurrence. A short text, or one in the other split, may really recur: it is paired only
-- if the source is a re-export, judged by how much of it, or of the stored documents, matches.
INSERT INTO {{ collisions }} BY NAME
WITH new_rows AS (
    SELECT
        s.rowid AS staged_row, s.id, s.is_test, c.stored_doc,
        md5_number_lower(s.text) AS digest,
        strlen(s.text) >= $min_text_bytes AS is_long
    FROM {{ staged }} AS s
    LEFT JOIN {{ collisions }} AS c ON s.rowid = c.staged_row
    WHERE main.fsel_is_generated_id(s.id)
),

stored AS (
    SELECT d.doc, d.is_test, md5_number_lower(d.text) AS digest
    FROM main.fsel_documents AS d
    WHERE main.fsel_is_generated_id(d.id)
),

unmatched_rows AS (
    SELECT *, row_number() OVER (PARTITION BY digest ORDER BY is_test, staged_row) AS occurrence
    FROM new_rows
    WHERE stored_doc IS null
),

unmatched_docs AS (
    SELECT d.*, row_number() OVER (PARTITION BY d.digest ORDER BY d.is_test, d.doc) AS occurrence
    FROM stored AS d
    SEMI JOIN unmatched_rows AS r ON d.digest = r.digest
    ANTI JOIN new_rows AS same ON d.doc = same.stored_doc
),

stored_digests AS (
    SELECT DISTINCT digest FROM stored
),

coverage AS (
    SELECT
        count(DISTINCT r.digest) FILTER (WHERE d.digest IS NOT null) AS matched_count,
        avg((d.digest IS NOT null)::INTEGER) FILTER (WHERE r.is_long) AS long_matched_fraction
    FROM new_rows AS r
    LEFT JOIN stored_digests AS d ON r.digest = d.digest
)

SELECT r.staged_row, r.id, d.doc AS stored_doc, true AS is_text_match
FROM unmatched_rows AS r
INNER JOIN unmatched_docs AS d ON r.digest = d.digest AND r.occurrence = d.occurrence
CROSS JOIN coverage
WHERE (r.is_long AND r.is_test = d.is_test)
    OR coverage.long_matched_fraction > 0.5
    OR coverage.matched_count > (SELECT greatest(1, 0.9 * count(*)) FROM stored_digests);
