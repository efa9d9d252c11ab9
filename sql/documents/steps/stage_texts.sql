-- The source's rows, in our columns. A row's position in the source is its rowid.
-- `retained_labels` is set where a replaced document keeps the labels that `relabel` gave it.
SELECT
    main.fsel_trim_value({{ id }}) AS id,
    {{ label }} AS labels,
    main.fsel_is_test({{ split }}) AS is_test,
    main.fsel_is_validation({{ split }}) AS is_validation,
    {{ text }} AS text,
    ({{ extra }})::MAP (VARCHAR, VARCHAR) AS extra,
    null::VARCHAR[] AS retained_labels
FROM {{ source_rows }};
