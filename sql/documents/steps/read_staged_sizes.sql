SELECT rowid AS staged_row, strlen(text) AS bytes FROM {{ staged }};
