-- A row without an id gets one from its content and its occurrence number, so that a second file
-- never overwrites the first and a longer export adds only its new rows. A split that a file's
-- name gives is not part of that content.
UPDATE {{ staged }} AS s SET id = new_ids.id
FROM (
    WITH hashed AS (
        SELECT
            rowid AS staged_row,
            left(md5(concat_ws(
                '|', md5(text), labels, is_test AND NOT $is_split_by_file,
                main.fsel_nonempty_entries(extra)
            )), 16) AS digest
        FROM {{ staged }}
        WHERE id IS null
    )

    SELECT
        staged_row,
        digest || '-' || row_number() OVER (PARTITION BY digest ORDER BY staged_row) AS id
    FROM hashed
) AS new_ids
WHERE s.rowid = new_ids.staged_row;
