SELECT '' AS metric, 0 AS term_id, 0e0 AS strength
WHERE false;
