-- A message if the value is given and is not between 0 and 1.
CREATE MACRO main.fsel_validate_fraction(parameter_name, input_value) AS
CASE
    WHEN
        input_value NOT BETWEEN 0 AND 1
        THEN concat(parameter_name, ' must be between 0 and 1, not ', input_value, '.')
END;
