-- A message if the file holds only the counts of its documents, as after counting on Spark.
CREATE MACRO main.fsel_validate_documents() AS null::VARCHAR;

-- The one above stands in while the views are created, which this one could refuse.
CREATE OR REPLACE MACRO main.fsel_validate_documents() AS {{ documents_message }};
