SELECT count(*) AS unknown_count, min(id, 3) AS unknown_ids FROM {{ changed }}
WHERE doc IS null;
