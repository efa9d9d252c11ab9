-- A sum, or 0 where it is 0 on paper, so that it does not rank by its rounding errors.
CREATE MACRO main.fsel_round_to_zero(total, magnitude) AS
CASE WHEN abs(total) < 1e-13 * magnitude THEN 0 ELSE total END;
