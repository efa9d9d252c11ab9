-- What must be known of the staged rows before any is stored.
SELECT
    count(*) AS row_count,
    coalesce(sum(strlen(text)), 0)::BIGINT AS text_bytes,
    coalesce(min(rowid), 0) AS first_row,
    count(*) - count(id) AS missing_id_count,
    coalesce(max(strlen(text)), 0) AS max_text_bytes,
    arg_max(rowid, strlen(text)) - min(rowid) + 1 AS longest_row
FROM {{ staged }};
