SELECT * FROM {{ input_rows }};
