-- The training steps of Python, as CTEs that stand for its tables. Names serve as ids.
-- The parameters have a prefix, because a parameter would shadow the steps' column of its name.
CREATE MACRO main.fsel_fit_model(
    p_source, p_classifier, p_weighting, p_alpha, p_metric, p_threshold, p_basis, p_policy,
    p_filters, p_k, p_share, p_fdr
) AS TABLE
    WITH fsel_subset_cube AS MATERIALIZED (
        SELECT * FROM main.fsel_cube_of_counts(p_source)
    ),

    fsel_subset_sizes AS MATERIALIZED (
        SELECT * FROM main.fsel_sizes_of('fsel_subset_cube')
    ),

    fsel_terms AS MATERIALIZED (
        SELECT * FROM main.fsel_source_table(p_source, 'terms')
    ),

    fsel_classes AS (
        SELECT class_id, class_id AS class FROM fsel_subset_sizes
    ),

    fsel_labels AS (
        SELECT DISTINCT doc, class::VARCHAR AS class_id
        FROM main.fsel_source_counts(p_source)
        WHERE class IS NOT null
    ),

    fsel_postings AS (
        SELECT doc, term::VARCHAR AS term_id, sum(main.fsel_checked_tf(term, tf)) AS tf
        FROM main.fsel_source_counts(p_source)
        WHERE class IS NOT null AND p_weighting <> 'counts'
        GROUP BY doc, term_id
        HAVING sum(main.fsel_checked_tf(term, tf)) > 0
    ),

    fsel_fit_models AS MATERIALIZED (
        SELECT
            0 AS model_id,
            p_classifier AS classifier,
            p_weighting AS weighting,
            map(['alpha'], [p_alpha::VARCHAR]) AS config,
            CASE
                WHEN count(*) < 2 THEN error('fsel: train_model needs two classes or more.')
                WHEN sum(n_c) > max(n)
                    THEN error('fsel: train_model takes one label for each document.')
                ELSE false
            END AS is_multi_label
        FROM fsel_subset_sizes
    ),

    fsel_fit_classes AS MATERIALIZED (
        SELECT * FROM {{ list_fit_classes }}
    ),

    fsel_selected AS MATERIALIZED (
        SELECT 0 AS model_id, s.*, null AS weight
        FROM main.fsel_select_terms(
                p_metric, p_threshold, p_basis, p_policy, 'fsel_subset', p_filters, p_k, p_share,
                p_fdr
            ) AS s
    ),

    fsel_strengths AS (
        SELECT '' AS metric, '' AS term_id, 0e0 AS strength
        WHERE false
    ),

    fsel_fit_terms AS MATERIALIZED (
        SELECT * FROM {{ weigh_terms }}
    ),

    fsel_fit_vectors AS (
        SELECT * FROM main.fsel_vectors('fsel_postings', 'fsel_fit', null)
    ),

    fsel_sums AS (
        SELECT * FROM {{ sum_vectors }}
    ),

    fsel_mean_weights AS (
        SELECT * FROM {{ fit_means }}
    ),

    fsel_bayes_weights AS (
        SELECT * FROM {{ fit_bayes }}
    ),

    fsel_bayes_intercepts AS (
        SELECT * FROM {{ bayes_intercepts }}
    )

    SELECT
        m.classifier,
        m.weighting,
        CASE
            WHEN m.is_multi_label IS null OR t.term IS null
                THEN error('fsel: No terms are selected. Decrease n or min_df.')
            ELSE t.term
        END AS term,
        c.class_id AS class,
        coalesce(w.weight, 0) AS weight,
        t.weight AS term_weight,
        t.score,
        t.rank,
        coalesce(i.intercept, c.intercept) AS intercept,
        c.precedence
    FROM fsel_fit_models AS m
    LEFT JOIN fsel_fit_classes AS c ON m.model_id = c.model_id
    LEFT JOIN fsel_fit_terms AS t ON m.model_id = t.model_id
    LEFT JOIN fsel_bayes_intercepts AS i ON c.class_id = i.class_id
    LEFT JOIN
        query_table(if(p_weighting = 'counts', 'fsel_bayes_weights', 'fsel_mean_weights')) AS w
        ON t.term_id = w.term_id AND c.class_id = w.class_id;
