SELECT term_id FROM {{ tables }}_public_terms;
