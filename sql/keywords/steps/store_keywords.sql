-- Replaces the stored rows of both views, from one reading of the passages.
DELETE FROM main.fsel_keywords;

DELETE FROM main.fsel_boilerplate;

INSERT INTO main.fsel_keywords BY NAME
SELECT k.*, db.training_version
FROM main.fsel_find_keywords($passages, $labelled, false, 20, 'chi2', 1, null) AS k
CROSS JOIN main.fsel_database AS db;

-- No class has the id 0. This row records the extraction, also of a corpus without keywords.
INSERT INTO main.fsel_keywords
SELECT 0, 0, '', 0, 0, 0, null, db.training_version FROM main.fsel_database AS db;

INSERT INTO main.fsel_boilerplate BY NAME
SELECT b.*, db.training_version
FROM main.fsel_list_boilerplate($passages, $labelled) AS b
CROSS JOIN main.fsel_database AS db;
