-- The (doc, term, tf) counts of one text.
CREATE MACRO main.fsel_text_counts(content) AS TABLE
    WITH fsel_one_text AS (
        SELECT 0 AS doc, content::VARCHAR AS text
    )

    SELECT * FROM main.fsel_count_tokens('fsel_one_text');
