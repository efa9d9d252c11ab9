SELECT
    0 AS fold, 0 AS model_id, 0 AS doc, 0 AS class_id, 0e0 AS score,
    0 AS matched_terms, 0 AS precedence, 0e0 AS threshold, 0 AS multiplicity
WHERE false;
