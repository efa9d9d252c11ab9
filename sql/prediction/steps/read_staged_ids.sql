SELECT coalesce(id, (rowid - $first_row + 1)::VARCHAR) AS id FROM {{ staged }};
