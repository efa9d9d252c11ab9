SELECT term_id, class_id, tf, docs, first_docs
FROM main.fsel_source_table($source, 'cube')
WHERE term_id IS NOT null;
