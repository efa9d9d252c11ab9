-- main.fsel_ngrams by a window over fsel_tokens, as PostgreSQL has no lambdas.
WITH fsel_ngram_lists AS (
    SELECT doc, [{{ ngrams }}] AS ngrams FROM fsel_tokens
)

SELECT lists.doc, ngram.term, count(*)::DOUBLE AS tf
FROM fsel_ngram_lists AS lists
CROSS JOIN unnest(lists.ngrams) AS ngram (term)
GROUP BY lists.doc, ngram.term;
