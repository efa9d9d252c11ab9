-- A message if there are too few classes to tell apart.
CREATE MACRO main.fsel_validate_class_count(class_count) AS
CASE class_count
    WHEN 0 THEN 'There are no labelled training documents. Load some, in two classes or more.'
    WHEN 1 THEN 'The training documents are all in one class. It takes two classes or more.'
END;
