-- This table marks the file as a published copy, which a later publish may replace.
CREATE TABLE {{ catalog }}.main.fsel_published AS
SELECT unnest($view_names::VARCHAR[]) AS name;

COMMIT;
