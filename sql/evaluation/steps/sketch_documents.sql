SELECT * FROM main.fsel_sketch_documents($docs, 'fsel_postings', 'fsel_terms');
