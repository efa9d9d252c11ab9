-- The k training documents most like a text, by the cosine of a model's vectors.
CREATE MACRO main.similar_documents(content, model := 'default', k := 5) AS TABLE
    WITH fsel_query_counts AS (
        SELECT * FROM main.fsel_text_counts(content)
    )

    SELECT neighbour_rows.*
    FROM main.fsel_require(main.fsel_validate_model({{ revision }}, model, 'k', k))
    CROSS JOIN main.fsel_find_similar('fsel_query_counts', model, k) AS neighbour_rows
    ORDER BY neighbour_rows.rank;
