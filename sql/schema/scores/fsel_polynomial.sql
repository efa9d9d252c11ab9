-- A polynomial by Horner's rule, highest power first. The outer lambda computes `point` once.
CREATE MACRO main.fsel_polynomial(point, coefficients) AS
list_transform([point], lambda fsel_x: list_reduce(  -- noqa: LT01
    -- sqlfluff cannot parse a lambda of two parameters.
    coefficients, lambda fsel_sum, fsel_next: fsel_sum * fsel_x + fsel_next  -- noqa
))[1];
