-- Each class's best k words and phrases, without function words, markup and boilerplate.
-- `source` is a relation whose `doc` column lists the training documents to use.
CREATE MACRO main.extract_keywords(
    k := 10, metric := 'chi2', min_df := 1, exclude := null, source := null
) AS TABLE
    SELECT c.class, r.rank, r.keyword, r.score, r.class_docs, r.other_docs, r.example
    FROM main.fsel_require(coalesce(
            main.fsel_validate_scoring({{ revision }}, lower(metric), 1, 'df', null),
            main.fsel_validate_count('k', k, 1),
            main.fsel_validate_count('min_df', min_df, 0),
            CASE WHEN source IS NOT null THEN main.fsel_validate_documents() END
        ))
    CROSS JOIN
        query(CASE
            WHEN k <= 20 AND lower(metric) = 'chi2' AND min_df <= 3
                AND exclude IS null AND source IS null
                THEN 'FROM main.fsel_keyword_rows(main.fsel_has_keywords())'
            ELSE format(
                    'FROM main.fsel_compute_keywords({}, {}, {}, {}, {})',
                    least(k::BIGINT, 1000000), main.fsel_literal(lower(metric)), min_df::BIGINT,
                    coalesce('[' || array_to_string(list_transform(
                        exclude::VARCHAR[], lambda fsel_entry: main.fsel_literal(fsel_entry)
                    ), ', ') || ']', 'null'),
                    main.fsel_literal(source)
                )
        END) AS r
    INNER JOIN main.fsel_classes AS c ON r.class_id = c.class_id
    WHERE r.rank <= k
    ORDER BY c.class, r.rank;
