-- One row per term of the training documents.
CREATE VIEW main.vocabulary AS
SELECT
    t.term AS term,
    sum(c.first_docs)::BIGINT AS docs,
    sum(c.first_docs * c.tf)::BIGINT AS occurrences,
    max(c.tf) AS max_tf
FROM main.fsel_cube AS c
INNER JOIN main.fsel_terms AS t ON c.term_id = t.term_id
GROUP BY t.term;
