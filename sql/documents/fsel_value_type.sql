-- The type that holds a value of an extra column without loss: 007 and 01/02/2024 stay text.
CREATE MACRO main.fsel_value_type(input_value) AS
CASE
    WHEN regexp_full_match(input_value, '0|-?[1-9]\d{0,14}') THEN 'BIGINT'
    WHEN regexp_full_match(input_value, '-?(0|[1-9]\d{0,14})\.\d+') THEN 'DOUBLE'
    WHEN lower(input_value) IN ('true', 'false') THEN 'BOOLEAN'
    WHEN try_cast(input_value AS TIMESTAMP) IS null THEN 'VARCHAR'
    WHEN regexp_full_match(input_value, '\d{4}-\d\d-\d\d') THEN 'DATE'
    WHEN
        regexp_full_match(
            input_value, '\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:\d\d)?)?'
        )
        THEN 'TIMESTAMP'
    ELSE 'VARCHAR'
END;
