-- One of the tables of the saved models ('fsel_saved') or of a fit, for one model or all.
CREATE MACRO main.fsel_model_table(table_prefix, part, model_filter) AS TABLE
    SELECT s.*
    FROM query_table(table_prefix || '_' || part) AS s
    WHERE model_filter IS null OR s.model_id = model_filter;
