-- A message if the value is not a whole number from `minimum` up.
CREATE MACRO main.fsel_validate_count(parameter_name, input_value, minimum) AS
CASE
    WHEN NOT coalesce(
            try_cast(input_value AS DOUBLE) BETWEEN minimum AND 2e9
            AND try_cast(input_value AS DOUBLE) % 1 = 0,
            false
        )
        THEN concat(
                parameter_name,
                ' must be a whole number, ',
                minimum,
                ' or more, not ',
                coalesce(input_value::VARCHAR, 'NULL'),
                '.'
            )
END;
