-- Counts, with the four cells and the rates of a basis.
CREATE MACRO main.fsel_cells(counts, basis) AS TABLE
    WITH fsel_margins AS (
        SELECT
            *,
            CASE WHEN basis = 'tf' THEN tf_c ELSE df_c END AS a,
            CASE WHEN basis = 'tf' THEN f ELSE df END AS with_term,
            CASE WHEN basis = 'tf' THEN w_c ELSE n_c END AS in_class,
            CASE WHEN basis = 'tf' THEN w ELSE n END AS t
        FROM query_table(counts)
    )

    SELECT
        *,
        with_term - a AS b,
        in_class - a AS c,
        t - in_class - (with_term - a) AS d,
        main.fsel_ratio(a, in_class) AS tpr,
        main.fsel_ratio(with_term - a, t - in_class) AS fpr
    FROM fsel_margins;
