-- The cube, sizes, terms or classes of a source.
-- NULL is the stored corpus. A name that starts with fsel_subset is the prefix of a cube and sizes
-- of some stored documents. Any other is a relation of (term, class, doc, tf), counted here
-- unless `fsel_given_source` says that the caller has.
CREATE MACRO main.fsel_source_table(source, part) AS TABLE
    WITH fsel_counted_cube AS (
        SELECT * FROM main.fsel_cube_of_counts(nullif(source::VARCHAR, 'fsel_given'))
    ),

    fsel_source_cube AS (
        SELECT *
        FROM query_table(
                CASE WHEN source = 'fsel_given' THEN 'fsel_given_cube' ELSE 'fsel_counted_cube' END
            )
    ),

    fsel_source_sizes AS (
        SELECT * FROM main.fsel_sizes_of('fsel_source_cube')
    ),

    fsel_source_terms AS (
        SELECT DISTINCT c.term_id, c.term_id AS term FROM fsel_source_cube AS c
    ),

    fsel_source_classes AS (
        SELECT DISTINCT c.class_id, c.class_id AS class FROM fsel_source_cube AS c
    )

    SELECT * FROM query_table(CASE
            WHEN source IS null THEN 'fsel_'
            WHEN NOT starts_with(source::VARCHAR, 'fsel_subset') THEN 'fsel_source_'
            WHEN part IN ('cube', 'sizes') THEN source || '_'
            ELSE 'fsel_'
        END || part);
