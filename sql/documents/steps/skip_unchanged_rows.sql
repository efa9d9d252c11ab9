-- Deletes the staged rows that bring nothing new, and summarises the conflicts.
DELETE FROM {{ staged }}
WHERE rowid IN (
        SELECT x.staged_row FROM {{ collisions }} AS x
        EXCEPT
        SELECT c.staged_row FROM {{ conflicts }} AS c
    );

SELECT
    count(*) AS conflict_count,
    count(*) FILTER (WHERE is_text_match) AS text_match_count,
    min(id, 3) FILTER (WHERE NOT is_text_match) AS conflicting_ids,
    min(id, 3) FILTER (WHERE earlier_row IS NOT null) AS repeated_ids
FROM {{ conflicts }};
