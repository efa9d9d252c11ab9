-- One row per class and each of its 20 best keywords: words and phrases outside boilerplate.
CREATE VIEW main.keywords AS
SELECT
    c.class AS class,
    k.rank AS rank,
    k.keyword AS keyword,
    k.score AS score,
    k.class_docs AS class_docs,
    k.other_docs AS other_docs,
    k.example AS example
FROM main.fsel_keyword_rows(main.fsel_has_keywords()) AS k
INNER JOIN main.fsel_classes AS c ON k.class_id = c.class_id
ORDER BY c.class, k.rank;
