-- A value that is known while a query is bound.
CREATE MACRO main.fsel_{{ name }}() AS {{ constant }};
