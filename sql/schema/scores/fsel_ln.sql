-- A natural logarithm that gives 0 where there is none, so that 0 ln 0 = 0.
CREATE MACRO main.fsel_ln(input_value) AS CASE WHEN input_value > 0 THEN ln(input_value) ELSE 0 END;
