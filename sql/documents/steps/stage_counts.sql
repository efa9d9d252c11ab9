-- The rows of a source of ready counts, in our columns.
SELECT
    coalesce(
        main.fsel_trim_value({{ id }}), error('fsel: Ready counts need a doc in every row.')
    ) AS id,
    {{ label }} AS labels,
    main.fsel_is_test({{ split }}) AS is_test,
    main.fsel_is_validation({{ split }}) AS is_validation,
    nullif({{ term }}::VARCHAR, '') AS term,
    main.fsel_checked_tf(nullif({{ term }}::VARCHAR, ''), {{ tf }}) AS tf
FROM {{ source_rows }};
