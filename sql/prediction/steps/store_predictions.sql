INSERT INTO main.fsel_predictions BY NAME
SELECT
    p.model_id, p.doc, p.class_id, p.score, p.matched_terms, p.confidence,
    false AS is_cross_validated
FROM main.fsel_predict($scores, $model, 1) AS p;
