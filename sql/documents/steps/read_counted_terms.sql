SELECT DISTINCT term FROM {{ staged_counts }};
