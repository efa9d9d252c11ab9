-- One row per model, document and selected term of some postings (doc, term_id, tf).
-- `unit` is normalised; `input` is what the model's weights multiply.
CREATE MACRO main.fsel_vectors(postings, table_prefix, model_filter) AS TABLE
    WITH fsel_factors AS (
        SELECT
            t.model_id,
            t.term_id,
            t.weight,
            m.weighting,
            m.weighting = 'counts' AS is_raw
        FROM main.fsel_model_table(table_prefix, 'terms', model_filter) AS t
        INNER JOIN
            main.fsel_model_table(table_prefix, 'models', model_filter) AS m
            ON t.model_id = m.model_id
    ),

    fsel_weighted AS (
        SELECT
            f.model_id,
            p.doc,
            p.term_id,
            f.is_raw,
            f.weight * main.fsel_frequency(f.weighting, p.tf) AS weighted_tf
        FROM query_table(postings) AS p
        INNER JOIN fsel_factors AS f ON p.term_id = f.term_id
    ),

    fsel_norms AS (
        SELECT w.model_id, w.doc, sqrt(sum(w.weighted_tf * w.weighted_tf)) AS norm
        FROM fsel_weighted AS w
        GROUP BY w.model_id, w.doc
    )

    SELECT
        w.model_id, w.doc, w.term_id,
        main.fsel_ratio(w.weighted_tf, norms.norm) AS unit,
        CASE WHEN w.is_raw THEN w.weighted_tf ELSE main.fsel_ratio(w.weighted_tf, norms.norm) END
            AS input
    FROM fsel_weighted AS w
    INNER JOIN fsel_norms AS norms ON w.model_id = norms.model_id AND w.doc = norms.doc;
