SELECT term_id, term FROM main.fsel_terms
ORDER BY term;
