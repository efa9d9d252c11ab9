-- One row per metric, threshold and present (term, class) that passes the filters.
-- Filters come after the formula, which may look at all of a class's terms.
CREATE MACRO main.fsel_score_pairs(names, threshold, basis, source, filters) AS TABLE
    WITH fsel_present_counts AS (
        SELECT * FROM main.fsel_counts(threshold, source, false)
    ),

    fsel_all_scored AS (
        SELECT s.*, main.fsel_favours(s.a, s.t, s.with_term, s.in_class) AS favours
        FROM main.fsel_apply_metrics(names, 'fsel_present_counts', basis) AS s
    ),

    fsel_requested AS (
        SELECT settings.*
        FROM (
            SELECT
                filters::STRUCT(min_df BIGINT, excluded VARCHAR[], min_difference DOUBLE)
                    AS settings
        ) AS input_rows
    ),

    fsel_kept_terms AS (
        SELECT c.min_tf, c.term_id
        FROM fsel_present_counts AS c
        INNER JOIN fsel_requested AS requested ON c.df >= requested.min_df
        GROUP BY c.min_tf, c.term_id
        HAVING
            (
                max(c.df_c / c.n_c)
                - CASE WHEN count(*) = max(c.k) THEN min(c.df_c / c.n_c) ELSE 0 END
            )::FLOAT
            >= max(requested.min_difference)::FLOAT
    ),

    fsel_kept_scored AS (
        SELECT s.*
        FROM fsel_all_scored AS s
        SEMI JOIN fsel_kept_terms AS kept ON s.min_tf = kept.min_tf AND s.term_id = kept.term_id
        ANTI JOIN main.fsel_excluded_terms(
            (filters::STRUCT(min_df BIGINT, excluded VARCHAR[], min_difference DOUBLE)).excluded,
            source
        ) AS x ON s.term_id = x.term_id
    )

    SELECT *
    FROM query_table(CASE WHEN filters IS null THEN 'fsel_all_scored' ELSE 'fsel_kept_scored' END);
