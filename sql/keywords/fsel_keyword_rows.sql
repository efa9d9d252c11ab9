-- The rows of the keywords view with class ids: the stored ones, or else computed.
CREATE MACRO main.fsel_keyword_rows(is_stored) AS TABLE
    SELECT * FROM main.fsel_keywords;

-- The macro above stands in while the view is created, which spares binding the extraction.
CREATE OR REPLACE MACRO main.fsel_keyword_rows(is_stored) AS TABLE
    SELECT * FROM query(CASE
            WHEN is_stored THEN 'FROM main.fsel_keywords'
            ELSE 'FROM main.fsel_compute_keywords(20, ''chi2'', 1, null, null)'
        END);
