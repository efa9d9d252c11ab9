CREATE TABLE {{ catalog }}.main.{{ table }} AS
SELECT {{ select_list }} FROM {{ source }}
WHERE {{ row_filter }};
