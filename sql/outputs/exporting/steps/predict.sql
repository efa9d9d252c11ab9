-- The prediction macros for fsel_docs and fsel_counts, on the exported tables. Names serve as ids.
WITH fsel_saved_terms AS (
    SELECT t.term AS term_id, t.term, t.weight FROM {{ terms }} AS t
),

fsel_saved_weights AS (
    SELECT w.term AS term_id, w.class AS class_id, w.weight FROM {{ weights }} AS w
),

fsel_saved_classes AS (
    SELECT c.class AS class_id, c.intercept, c.threshold, c.precedence FROM {{ classes }} AS c
),

fsel_saved_models AS (
    SELECT
        $weighting AS weighting, $slope::DOUBLE AS slope, $shift::DOUBLE AS shift,
        $score_weight::DOUBLE AS score_weight, $outlier_quantiles::DOUBLE[] AS outlier_quantiles
),

fsel_inputs AS (
    SELECT * FROM main.fsel_counted_vectors('fsel_counts', $model)
),

fsel_scores AS (
    SELECT * FROM main.fsel_model_scores('fsel_docs', 'fsel_inputs', null, $model)
),

fsel_predicted AS (
    SELECT * FROM main.fsel_predict('fsel_scores', $model, 1)
),

fsel_term_counts AS (
    SELECT doc, count(term) AS term_count FROM fsel_counts
    GROUP BY doc
)

SELECT p.doc, p.class_id AS class, p.score, p.matched_terms, p.confidence, p.rank, p.novelty
FROM main.fsel_add_novelty('fsel_predicted', 'fsel_term_counts', $model) AS p;
