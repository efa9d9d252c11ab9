-- The same as `score_<metric>`, with the metric as an argument.
CREATE MACRO main.scores(
    metric := 'chi2', n := 1, basis := 'df', source := null,
    min_df := 1, exclude := null, min_difference := 0
) AS TABLE
    SELECT * FROM main.fsel_list_scores(
            {{ revision }}, lower(metric), n, basis, source, min_df, exclude, min_difference
        );
