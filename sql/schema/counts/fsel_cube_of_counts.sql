-- The cube of any relation of (term, class, doc, tf). Names serve as ids.
CREATE MACRO main.fsel_cube_of_counts(source) AS TABLE
    WITH fsel_source_rows AS (
        SELECT
            g.term::VARCHAR AS term_id,
            g.class::VARCHAR AS class_id,
            g.doc,
            sum(main.fsel_checked_tf(g.term, g.tf))::BIGINT AS tf
        FROM main.fsel_source_counts(source) AS g
        WHERE g.class IS NOT null
        GROUP BY ALL
    ),

    fsel_source_labels AS (
        SELECT
            doc,
            class_id,
            sum(tf)::BIGINT AS tokens,
            class_id = min(class_id) OVER (PARTITION BY doc) AS is_first
        FROM fsel_source_rows
        GROUP BY doc, class_id
    ),

    fsel_source_postings AS (
        SELECT g.doc, g.term_id, g.tf
        FROM fsel_source_rows AS g
        INNER JOIN fsel_source_labels AS l ON g.doc = l.doc AND g.class_id = l.class_id
        WHERE l.is_first AND g.tf > 0
        UNION ALL
        SELECT doc, null AS term_id, tokens AS tf FROM fsel_source_labels
        WHERE is_first
    )

    SELECT * FROM main.fsel_histogram('fsel_source_postings', 'fsel_source_labels');
