-- One row per config and class of $source, in the columns of fsel_saved_classes.
SELECT
    r.model_id,
    s.class_id,
    s.n_c::INTEGER AS docs,
    row_number() OVER (PARTITION BY r.model_id ORDER BY s.n_c DESC, c.class ASC)::INTEGER
        AS precedence,
    0e0 AS intercept,
    null::DOUBLE AS threshold
FROM {{ configs }} AS r
CROSS JOIN main.fsel_source_table($source, 'sizes') AS s
INNER JOIN main.fsel_classes AS c ON s.class_id = c.class_id;
