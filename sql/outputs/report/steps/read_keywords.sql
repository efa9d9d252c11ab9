-- The keywords of the classes that the page shows.
SELECT
    ids.class_id,
    k.rank,
    left(k.keyword, 100) AS term,
    printf('%.4g', k.score)::DOUBLE AS score,
    k.class_docs,
    k.other_docs,
    k.example
FROM {{ keywords }} AS k
INNER JOIN {{ classes }} AS ids ON k.class = ids.class
ORDER BY ids.class_id, k.rank;
