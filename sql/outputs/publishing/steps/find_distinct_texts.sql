-- One document for each distinct text, of any split. The text of ready counts is their digest.
SELECT min(d.doc) AS doc FROM main.fsel_documents AS d
GROUP BY hash(lower(main.fsel_trim_text(d.text)))
