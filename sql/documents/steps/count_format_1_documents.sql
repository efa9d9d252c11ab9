SELECT count(*) AS document_count
FROM main.fsel_documents AS d
SEMI JOIN main.fsel_format_1_docs AS migrated ON d.doc <= migrated.last_doc
WHERE main.fsel_is_generated_id(d.id);
