SELECT c.class, f.class_id, f.docs
FROM {{ fit }}_classes AS f
INNER JOIN main.fsel_classes AS c ON f.class_id = c.class_id
ORDER BY c.class;
