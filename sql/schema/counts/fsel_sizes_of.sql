-- One row per class of a cube, with the sizes that do not change with n.
CREATE MACRO main.fsel_sizes_of(cube_rows) AS TABLE
    SELECT
        c.class_id,
        sum(c.docs)::DOUBLE AS n_c,
        sum(c.docs * c.tf)::DOUBLE AS w_c,
        sum(sum(c.first_docs)) OVER ()::DOUBLE AS n,
        sum(sum(c.first_docs * c.tf)) OVER ()::DOUBLE AS w,
        count(*) OVER ()::DOUBLE AS k,
        (SELECT count(DISTINCT every.term_id) FROM query_table(cube_rows) AS every)::DOUBLE AS v
    FROM query_table(cube_rows) AS c
    WHERE c.term_id IS null
    GROUP BY c.class_id;
