-- A message that lists the choices, if the value is not one of them.
CREATE MACRO main.fsel_validate_choice(parameter_name, input_value, choices) AS
CASE
    WHEN NOT coalesce(list_contains(choices, input_value), false)
        THEN concat(
                'Unknown ',
                parameter_name,
                ' ''',
                input_value,
                '''. Choose from: ',
                list_aggr(choices, 'string_agg', ', '),
                '.'
            )
END;
