-- The terms selected when one fold of a relation of (doc, fold) is held out.
CREATE MACRO main.fsel_select_terms_without_fold(
    doc_folds, held_out, metric, threshold, basis, policy, filters, max_count
) AS TABLE
    WITH fsel_held_out_docs AS (
        SELECT f.doc FROM query_table(doc_folds) AS f
        WHERE f.fold = held_out
    ),

    fsel_subset_cube AS (
        SELECT * FROM main.fsel_cube_without('fsel_held_out_docs')
    ),

    fsel_subset_sizes AS (
        SELECT * FROM main.fsel_sizes_of('fsel_subset_cube')
    )

    SELECT s.term_id, s.rank
    FROM main.fsel_select_terms(
            metric, threshold, basis, policy, 'fsel_subset', filters, max_count, null, null
        ) AS s;
