-- {{ description }} One row per term and class that holds it.
CREATE MACRO main.score_{{ name }}(
    n := 1, basis := 'df', source := null, min_df := 1, exclude := null, min_difference := 0
) AS TABLE
    SELECT * FROM main.fsel_list_scores(
            {{ revision }}, '{{ name }}', n, basis, source, min_df, exclude, min_difference
        );
