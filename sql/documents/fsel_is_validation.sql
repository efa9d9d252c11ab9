-- Whether a value of a split column names the validation split.
CREATE MACRO main.fsel_is_validation(input_value) AS
CASE
    WHEN input_value::VARCHAR IN ('train', 'test') THEN false
    ELSE coalesce(lower(main.fsel_trim_value(input_value)) IN (
            'validation', 'valid', 'val', 'dev', '验证', '验证集'
        ), false)
END;
