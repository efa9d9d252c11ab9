SELECT DISTINCT labels FROM {{ input_rows }};
