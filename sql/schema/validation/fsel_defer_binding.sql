-- One row. Creating a macro binds its body as far as the first argument that must be known, so a
-- macro that starts its FROM clause with this one is created without binding the rest.
CREATE MACRO main.fsel_defer_binding(argument) AS TABLE
    SELECT true AS fsel_deferred FROM range(CASE WHEN argument IS null THEN 1 ELSE 1 END);
