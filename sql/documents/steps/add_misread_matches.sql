-- Pairs the staged rows that have no collision yet with the documents of format 1 that hold one of
-- their `misread` (staged_row, text) forms, by occurrence.
INSERT INTO {{ collisions }} BY NAME
WITH unmatched_rows AS (
    SELECT
        m.staged_row, m.text, s.id,
        row_number() OVER (PARTITION BY m.text ORDER BY m.staged_row) AS occurrence
    FROM {{ misread }} AS m
    INNER JOIN {{ staged }} AS s ON m.staged_row = s.rowid AND m.text <> s.text
    ANTI JOIN {{ collisions }} AS c ON m.staged_row = c.staged_row
    WHERE main.fsel_is_generated_id(s.id)
),

unmatched_docs AS (
    SELECT d.doc, d.text, row_number() OVER (PARTITION BY d.text ORDER BY d.doc) AS occurrence
    FROM main.fsel_documents AS d
    SEMI JOIN main.fsel_format_1_docs AS migrated ON d.doc <= migrated.last_doc
    ANTI JOIN {{ collisions }} AS c ON d.doc = c.stored_doc
    WHERE main.fsel_is_generated_id(d.id)
)

SELECT r.staged_row, r.id, min(d.doc) AS stored_doc, true AS is_text_match
FROM unmatched_rows AS r
INNER JOIN unmatched_docs AS d ON r.text = d.text AND r.occurrence = d.occurrence
GROUP BY r.staged_row, r.id;
