-- The k terms that most favour each of two classes over the other, with p-values and q-values.
CREATE MACRO main.compare_classes(
    a, b, k := 20, metric := 'g2', n := 1, source := null, min_df := 1, exclude := null
) AS TABLE
    WITH fsel_requested_classes AS (
        SELECT unnest([a::VARCHAR, b::VARCHAR]) AS class, unnest([1, 2]) AS ordinal
        FROM main.fsel_require(coalesce(
                main.fsel_validate_scoring({{ revision }}, lower(metric), n, 'df', source),
                main.fsel_validate_test_metric(lower(metric)),
                main.fsel_validate_count('k', k, 1),
                main.fsel_validate_count('min_df', min_df, 0),
                CASE WHEN a::VARCHAR = b::VARCHAR THEN 'a and b must be different classes.' END
            ))
    ),

    fsel_class_sizes AS (
        SELECT c.class, c.class_id, s.n_c
        FROM main.fsel_source_table(source, 'classes') AS c
        INNER JOIN main.fsel_source_table(source, 'sizes') AS s ON c.class_id = s.class_id
    ),

    fsel_compared_classes AS MATERIALIZED (
        SELECT
            r.class, r.ordinal, s.n_c,
            sum(s.n_c) OVER () AS total_docs,
            coalesce(s.class_id, error(concat(
                'fsel: The class ''', r.class, ''' has no training documents. ',
                'The classes view lists the classes.'
            ))) AS class_id
        FROM fsel_requested_classes AS r
        LEFT JOIN fsel_class_sizes AS s ON r.class = s.class
    ),

    fsel_pair_counts AS (
        SELECT
            c.term_id, c.class_id, s.n_c, s.total_docs AS n,
            sum(c.docs) AS df_c,
            sum(sum(c.docs)) OVER (PARTITION BY c.term_id) AS df
        FROM main.fsel_cube_at(n, source) AS c
        INNER JOIN fsel_compared_classes AS s ON c.class_id = s.class_id
        ANTI JOIN main.fsel_excluded_terms(exclude, source) AS x ON c.term_id = x.term_id
        GROUP BY c.term_id, c.class_id, s.n_c, s.total_docs
    ),

    -- A term is one test, whether one of the classes has it or both.
    fsel_scored_terms AS MATERIALIZED (
        SELECT s.*, 1 AS test_count
        FROM main.fsel_score_document_counts(lower(metric), 'fsel_pair_counts') AS s
        WHERE s.df >= min_df
        QUALIFY row_number() OVER (PARTITION BY s.term_id ORDER BY s.favours DESC) = 1
    )

    SELECT r.term, r.class, r.rank, r.score, r.class_docs, r.other_docs, q.p_value, q.q_value
    FROM main.fsel_rank_pairs('fsel_scored_terms', source) AS r
    INNER JOIN main.fsel_q_values('fsel_scored_terms') AS q ON r.score = q.score
    INNER JOIN fsel_compared_classes AS c ON r.class = c.class
    WHERE r.favours AND r.rank <= k
    ORDER BY c.ordinal, r.rank;
