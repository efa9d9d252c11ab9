-- The classes and terms whose share of a period's documents differs from that of the other periods,
-- within the false discovery rate `fdr`. A column that holds no dates has a period for each value.
CREATE MACRO main.detect_drift(
    "column", period := 'month', k := 10, fdr := 0.05, source := null, min_df := 5, exclude := null
) AS TABLE
    WITH fsel_named_periods AS MATERIALIZED (
        SELECT p.doc, p.period AS period_name
        FROM main.fsel_require(coalesce(
                main.fsel_validate_catalog({{ revision }}),
                main.fsel_validate_documents(),
                main.fsel_validate_choice('column', lower("column"), main.fsel_column_names()),
                main.fsel_validate_choice(
                    'period', period, ['day', 'week', 'month', 'quarter', 'year']
                ),
                main.fsel_validate_count('k', k, 1),
                main.fsel_validate_count('min_df', min_df, 0),
                main.fsel_validate_fraction('fdr', fdr)
            ))
        CROSS JOIN main.fsel_document_periods("column", period, source) AS p
    ),

    fsel_period_ids AS MATERIALIZED (
        SELECT
            p.period_name,
            CASE
                WHEN count(*) OVER () BETWEEN 2 AND 1000
                    THEN row_number() OVER (
                            ORDER BY try_cast(p.period_name AS DOUBLE), p.period_name
                        )
                ELSE error(concat(
                        'fsel: The column ', "column", ' has ', count(*) OVER (),
                        ' periods or values. From 2 to 1,000 are required: ',
                        'choose another column or period.'
                    ))
            END AS period_id
        FROM fsel_named_periods AS p
        GROUP BY p.period_name
    ),

    fsel_periods AS MATERIALIZED (
        SELECT p.doc, i.period_id
        FROM fsel_named_periods AS p
        INNER JOIN fsel_period_ids AS i ON p.period_name = i.period_name
    ),

    fsel_class_items AS (
        SELECT l.doc, l.class_id AS item_id FROM main.fsel_labels AS l
    ),

    fsel_labelled_periods AS (
        SELECT p.* FROM fsel_periods AS p SEMI JOIN main.fsel_labels AS l ON p.doc = l.doc
    ),

    fsel_term_items AS (
        SELECT p.doc, p.term_id AS item_id
        FROM main.fsel_postings AS p
        ANTI JOIN main.fsel_excluded_terms(exclude, null) AS x ON p.term_id = x.term_id
    ),

    fsel_changes AS (
        SELECT 'class' AS kind, c.class AS name, t.*
        FROM main.fsel_test_periods('fsel_class_items', 'fsel_labelled_periods', 1, 0) AS t
        INNER JOIN main.fsel_classes AS c ON t.item_id = c.class_id
        UNION ALL
        SELECT 'term' AS kind, terms.term AS name, t.*
        FROM main.fsel_test_periods('fsel_term_items', 'fsel_periods', min_df, 3) AS t
        INNER JOIN main.fsel_terms AS terms ON t.item_id = terms.term_id
    )

    SELECT
        i.period_name AS period,
        c.kind,
        c.name,
        CASE WHEN main.fsel_favours(c.docs, c.n, c.df, c.n_c) THEN 'rising' ELSE 'falling' END
            AS direction,
        c.docs,
        c.docs / c.n_c AS share,
        (c.df - c.docs) / (c.n - c.n_c) AS other_share,
        c.score,
        c.p_value,
        c.q_value
    FROM fsel_changes AS c
    INNER JOIN fsel_period_ids AS i ON c.period_id = i.period_id
    WHERE c.q_value <= fdr
    QUALIFY c.kind = 'class' OR row_number() OVER (
            PARTITION BY c.period_id, c.kind, direction ORDER BY c.score::FLOAT DESC, c.name ASC
        ) <= k
    ORDER BY c.period_id ASC, c.kind ASC, direction DESC, c.score::FLOAT DESC, c.name ASC;
