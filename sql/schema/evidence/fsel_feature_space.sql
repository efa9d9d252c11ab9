-- One row per n from 1 to 20: how many terms and postings of a source reach it.
CREATE MACRO main.fsel_feature_space(source) AS TABLE
    WITH fsel_cube_rows AS (
        SELECT c.* FROM main.fsel_source_table(source, 'cube') AS c
        WHERE c.term_id IS NOT null
    ),

    fsel_by_tf AS (
        SELECT max(tf) AS tf, 1 AS terms, 0 AS postings FROM fsel_cube_rows
        GROUP BY term_id
        UNION ALL
        SELECT tf, 0 AS terms, sum(first_docs) AS postings FROM fsel_cube_rows
        GROUP BY tf
    )

    SELECT
        thresholds.range::INTEGER AS n,
        coalesce(sum(reached.terms), 0)::BIGINT AS terms,
        coalesce(sum(reached.terms) / max(sum(reached.terms)) OVER (), 0) AS share,
        coalesce(sum(reached.postings), 0)::BIGINT AS postings
    FROM range(1, 21) AS thresholds
    LEFT JOIN fsel_by_tf AS reached ON thresholds.range <= reached.tf
    GROUP BY thresholds.range;
