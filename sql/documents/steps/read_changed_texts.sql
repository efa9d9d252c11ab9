SELECT d.text
FROM main.fsel_documents AS d
SEMI JOIN {{ changed }} AS c ON d.doc = c.doc
WHERE NOT d.is_counted;
