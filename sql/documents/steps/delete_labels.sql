DELETE FROM main.fsel_labels
WHERE doc IN (SELECT c.doc FROM {{ changed }} AS c);
