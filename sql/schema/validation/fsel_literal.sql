-- A value as an SQL string literal, for the few queries that are put together as text.
CREATE MACRO main.fsel_literal(input_value) AS
coalesce('''' || replace(input_value::VARCHAR, '''', '''''') || '''', 'NULL');
