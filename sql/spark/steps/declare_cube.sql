-- An empty cube with names in place of ids.
SELECT '' AS term, '' AS class, 0 AS tf, 0::BIGINT AS docs, 0::BIGINT AS first_docs
WHERE false;
