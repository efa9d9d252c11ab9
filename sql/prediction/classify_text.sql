-- The predicted class of one text; with `top`, the best few.
CREATE MACRO main.classify_text(
    content, model := 'default', top := 1, min_confidence := null, min_precision := null
) AS TABLE
    WITH fsel_one_text AS (
        SELECT 1 AS id, content AS text
    )

    SELECT answers.* EXCLUDE (id, problem)
    FROM main.fsel_require(main.fsel_validate_catalog({{ revision }}))
    CROSS JOIN
        main.classify(
            'fsel_one_text', model := model, top := top,
            min_confidence := min_confidence, min_precision := min_precision
        ) AS answers
    WHERE answers.problem IS null OR error('fsel: ' || answers.problem)
    ORDER BY answers.rank;
