-- A label, or a list of labels, as a sorted list of distinct names.
CREATE MACRO main.fsel_label_list(input_value) AS
list_sort(list_distinct(CASE
    WHEN typeof(input_value) LIKE '%]'
        THEN list_transform(
                coalesce(try_cast(input_value AS VARCHAR[]), []),
                lambda fsel_name: main.fsel_trim_value(fsel_name)
            )
    ELSE [main.fsel_trim_value(input_value)]
END));
