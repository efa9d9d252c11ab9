CREATE TABLE {{ catalog }}.main.{{ table }} AS SELECT {{ select_list }}
WHERE false;
