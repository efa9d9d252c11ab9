-- An id or label as text without the space around it; NULL if nothing is left.
CREATE MACRO main.fsel_trim_value(input_value) AS
nullif(
    CASE
        -- pandas turns a column of whole numbers into floats once a value is missing.
        WHEN
            typeof(input_value) IN ('FLOAT', 'DOUBLE')
            THEN regexp_replace(input_value::VARCHAR, '\.0$|^-?nan$', '')
        ELSE trim(
                input_value::VARCHAR,
                chr(9) || chr(10) || chr(13) || chr(32) || chr(160) || chr(12288)
            )
    END,
    ''
);
