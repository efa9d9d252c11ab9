-- The rows of the boilerplate view with class ids: the stored ones, or else computed.
CREATE MACRO main.fsel_boilerplate_rows(is_stored) AS TABLE
    SELECT * FROM main.fsel_boilerplate;

-- The macro above stands in while the view is created, which spares binding the extraction.
CREATE OR REPLACE MACRO main.fsel_boilerplate_rows(is_stored) AS TABLE
    SELECT * FROM query(CASE
            WHEN is_stored THEN 'FROM main.fsel_boilerplate'
            ELSE 'WITH fsel_source_rows AS MATERIALIZED (FROM main.fsel_keyword_labels(null)), '
                || 'fsel_source_passages AS (FROM main.fsel_passages(''fsel_source_rows'')) '
                || 'FROM main.fsel_list_boilerplate(''fsel_source_passages'', ''fsel_source_rows'')'
        END);
