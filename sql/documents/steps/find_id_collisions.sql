-- The staged rows whose id an earlier row or a stored document has.
WITH repeated AS (
    SELECT id, min(rowid) AS first_row FROM {{ staged }}
    GROUP BY id
    HAVING count(*) > 1
)

SELECT
    s.rowid AS staged_row,
    s.id,
    nullif(r.first_row, s.rowid) AS earlier_row,
    d.doc AS stored_doc,
    false AS is_text_match
FROM {{ staged }} AS s
LEFT JOIN repeated AS r ON s.id = r.id
LEFT JOIN main.fsel_documents AS d ON s.id = d.id
WHERE r.first_row < s.rowid OR d.doc IS NOT null;
