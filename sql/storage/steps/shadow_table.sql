CREATE TEMP TABLE {{ table_name }} AS SELECT * FROM main.{{ table_name }};
