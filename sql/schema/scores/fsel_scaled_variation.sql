-- The coefficient of variation of `items` values, scaled into [0, 1], from their sum and squares.
CREATE MACRO main.fsel_scaled_variation(items, total, squares) AS
CASE
    WHEN items = 1 OR total = 0 THEN 0
    -- Rounded, or the root would turn a rounding error of 1e-16 into a score of 1e-8.
    ELSE sqrt(least(greatest(round(items * squares / (total * total) - 1, 14) / (items - 1), 0), 1))
END;
