-- The collisions whose content differs from that of the earlier row or the stored document.
WITH current_labels AS (
    SELECT l.doc, list(c.class ORDER BY c.class) AS labels
    FROM main.fsel_labels AS l
    INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
    SEMI JOIN {{ collisions }} AS x ON l.doc = x.stored_doc
    GROUP BY l.doc
),

existing AS (
    SELECT x.*, e.text, e.labels, e.labels AS loaded_labels, e.is_test, e.is_validation, e.extra
    FROM {{ collisions }} AS x
    INNER JOIN {{ staged }} AS e ON x.earlier_row = e.rowid
    UNION ALL
    SELECT
        x.*, d.text, coalesce(l.labels, []) AS labels, d.loaded_labels, d.is_test,
        v.doc IS NOT null AS is_validation, d.extra
    FROM {{ collisions }} AS x
    INNER JOIN main.fsel_documents AS d ON x.stored_doc = d.doc
    LEFT JOIN current_labels AS l ON d.doc = l.doc
    LEFT JOIN main.fsel_validation_docs AS v ON d.doc = v.doc
    WHERE x.earlier_row IS null
)

SELECT
    e.staged_row, e.id, e.earlier_row, e.stored_doc AS doc, e.is_text_match,
    -- A label that has not changed in the source does not undo a relabel.
    CASE WHEN s.labels = e.loaded_labels THEN e.labels END AS retained_labels
FROM existing AS e
INNER JOIN {{ staged }} AS s ON e.staged_row = s.rowid
WHERE NOT (
        s.text = e.text
        AND (s.labels = e.labels OR s.labels = e.loaded_labels)
        AND ((s.is_test = e.is_test AND s.is_validation = e.is_validation) OR $keeps_split)
        AND main.fsel_nonempty_entries(s.extra) = main.fsel_nonempty_entries(e.extra)
    );
