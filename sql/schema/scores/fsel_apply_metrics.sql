-- Counts scored by each of a list of metrics. Only the formulas named are bound.
CREATE MACRO main.fsel_apply_metrics(names, counts, basis) AS TABLE
    WITH fsel_cells_df AS (
        SELECT * FROM main.fsel_cells(counts, 'df')
    ),

    fsel_cells_tf AS (
        SELECT * FROM main.fsel_cells(counts, 'tf')
    )

    SELECT * FROM query(list_aggr(
            list_transform(
                names,
                lambda fsel_name: format(
                    'FROM main.fsel_formula_{}(''fsel_cells_'', ''{}'')', fsel_name, basis
                )
            ),
            'string_agg', ' UNION ALL '
        ));
