SELECT
    main.fsel_validate_class_count(count(*)) AS class_count_error,
    sum(n_c) > max(n) AS is_multi_label
FROM main.fsel_sizes;
