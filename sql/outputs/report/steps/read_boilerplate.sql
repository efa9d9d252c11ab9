-- The $max_count most frequent passages, each with its three largest classes.
SELECT
    left(passage, 400) || if(length(passage) > 400, '…', '') AS passage,
    any_value(docs) AS docs,
    count(*) AS class_count,
    list(class ORDER BY class_docs DESC, class ASC)[:3] AS classes,
    list(class_docs ORDER BY class_docs DESC, class ASC)[:3] AS class_docs,
    count(*) OVER () AS passage_count
FROM main.boilerplate
GROUP BY boilerplate.passage
ORDER BY docs DESC, boilerplate.passage ASC
LIMIT $max_count;
