-- The new labels of each document that has one of $classes.
SELECT d.id, list(DISTINCT if(list_contains($classes, c.class), $target, c.class)) AS labels
FROM main.fsel_require(coalesce(
        main.fsel_validate_documents(),
        CASE WHEN trim($target) = '' THEN 'into must name a class.' END
    ))
CROSS JOIN main.fsel_documents AS d
INNER JOIN main.fsel_labels AS l ON d.doc = l.doc
INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
GROUP BY d.id
HAVING bool_or(list_contains($classes, c.class) AND c.class <> $target);
