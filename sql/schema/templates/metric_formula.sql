-- The cells named `prefix` and a basis, scored by {{ name }}.
-- What is not a finite number, as a division by zero, becomes 0.
CREATE MACRO main.fsel_formula_{{ name }}(prefix, basis) AS TABLE
    WITH cells AS (
        SELECT * FROM query_table(prefix || {{ basis }})
    ),

    fsel_formula AS (
        {{ query }}
    )

    SELECT
        '{{ name }}' AS metric,
        min_tf, term_id, class_id, df, f, df_c, n_c, n, k, a, with_term, in_class, t,
        CASE WHEN isfinite(score) THEN score ELSE 0 END AS score
    FROM fsel_formula;
