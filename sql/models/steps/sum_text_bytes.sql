SELECT coalesce(sum(strlen(d.text)), 0)::BIGINT AS total_bytes
FROM main.fsel_documents AS d
SEMI JOIN {{ docs }} AS requested ON d.doc = requested.doc;
