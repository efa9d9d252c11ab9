-- The stored cube less the documents in a relation of (doc).
CREATE MACRO main.fsel_cube_without(held_out) AS TABLE
    SELECT
        c.term_id,
        c.class_id,
        c.tf,
        c.docs - coalesce(held.docs, 0) AS docs,
        c.first_docs - coalesce(held.first_docs, 0) AS first_docs
    FROM main.fsel_cube AS c
    LEFT JOIN main.fsel_cube_of_docs(held_out) AS held
        ON c.term_id IS NOT DISTINCT FROM held.term_id
            AND c.class_id = held.class_id
            AND c.tf = held.tf
    WHERE c.docs > coalesce(held.docs, 0);
