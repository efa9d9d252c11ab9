-- A model of the counts in `source`: one row per selected term and class. Store it in a table.
CREATE MACRO main.train_model(
    source := null, classifier := 'nb', metric := null, k := null, n := 1, policy := null,
    basis := 'df', min_df := 1, exclude := null, min_difference := 0, share := null, fdr := null,
    weighting := null, alpha := null
) AS TABLE
    SELECT fitted.*
    FROM main.fsel_require(coalesce(
            main.fsel_validate_choice(
                'classifier', lower(classifier), {{ bayes_classifiers }} || {{ mean_classifiers }}
            ),
            main.fsel_validate_scoring(
                main.fsel_revision(), lower(coalesce(metric, 'chi2')), n, basis, source
            ),
            main.fsel_validate_selection(lower(coalesce(metric, 'chi2')), policy, k, share, fdr),
            CASE
                WHEN NOT list_contains({{ bayes_classifiers }}, lower(classifier))
                    THEN coalesce(
                            main.fsel_validate_choice(
                                'weighting', coalesce(weighting, 'tfidf'), ['tfidf', 'log_tfidf']
                            ),
                            CASE
                                WHEN
                                    alpha IS NOT null
                                    THEN 'alpha does not apply to ' || classifier || '.'
                            END
                        )
                WHEN weighting <> 'counts' THEN 'weighting does not apply to ' || classifier || '.'
                WHEN NOT alpha BETWEEN 1e-300 AND 1e9 THEN 'alpha must be above 0 and 1e9 at most.'
            END
        ))
    CROSS JOIN
        main.fsel_fit_model(
            source,
            lower(classifier),
            coalesce(weighting, struct_extract({{ default_weightings }}, lower(classifier))),
            coalesce(alpha, {{ default_alpha }}),
            lower(coalesce(metric, 'chi2')),
            n,
            basis,
            coalesce(policy, CASE WHEN metric IS null THEN 'round_robin' END),
            main.fsel_filters(min_df, exclude, min_difference),
            coalesce(k, CASE WHEN share IS null AND fdr IS null THEN {{ default_k }} END),
            share,
            fdr
        ) AS fitted
    ORDER BY fitted.rank, fitted.class;
