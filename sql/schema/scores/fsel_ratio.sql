-- A division that gives 0 where the divisor is 0.
CREATE MACRO main.fsel_ratio(dividend, divisor) AS
CASE WHEN divisor = 0 THEN 0 ELSE dividend / divisor END;
