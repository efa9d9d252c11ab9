-- A saved model's predictions with their novelty: the share of held-out training documents with a
-- lower outlier score. `term_counts` is (doc, term_count), the distinct terms of each text.
CREATE MACRO main.fsel_add_novelty(predicted, term_counts, model) AS TABLE
    WITH fsel_without_novelty AS (
        SELECT p.*, null::DOUBLE AS novelty FROM query_table(predicted) AS p
    ),

    fsel_outlier_scores AS (
        SELECT
            p.*,
            m.outlier_quantiles,
            main.fsel_outlier_score(
                max(p.score) OVER (PARTITION BY p.doc),
                m.score_weight,
                p.matched_terms,
                coalesce(t.term_count, 0)
            )::FLOAT AS outlier_score
        FROM query_table(predicted) AS p
        INNER JOIN main.fsel_saved_models AS m ON p.model_id = m.model_id
        LEFT JOIN query_table(term_counts) AS t ON p.doc = t.doc
    ),

    fsel_with_novelty AS (
        SELECT
            s.* EXCLUDE (outlier_quantiles, outlier_score),
            array_length(
                list_filter(s.outlier_quantiles, lambda fsel_q: fsel_q::FLOAT < s.outlier_score)
            )
            / array_length(s.outlier_quantiles) AS novelty
        FROM fsel_outlier_scores AS s
    )

    SELECT *
    FROM query_table(
            CASE
                WHEN list_contains(main.fsel_calibrated_models(), model) THEN 'fsel_with_novelty'
                ELSE 'fsel_without_novelty'
            END
        );
