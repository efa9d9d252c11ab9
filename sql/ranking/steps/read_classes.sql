-- The sizes of the classes, and their weights under each policy that adds scores up.
SELECT
    c.class,
    s.*,
    main.fsel_class_weight('sum', s.n_c / s.n, s.k) AS sum,
    main.fsel_class_weight('mean', s.n_c / s.n, s.k) AS mean,
    main.fsel_class_weight('weighted', s.n_c / s.n, s.k) AS weighted
FROM main.fsel_source_table($source, 'sizes') AS s
INNER JOIN main.fsel_classes AS c ON s.class_id = c.class_id
ORDER BY c.class;
