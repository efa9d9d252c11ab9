-- I(class; term | condition) = H(term | condition) - H(term | condition, class), in bits.
-- `cells` has a pair's document counts in the corpus, and in each class that holds the term;
-- in the other classes the term's entropy is 0.
WITH tables AS (
    SELECT
        pair_index,
        is_class,
        $doc_count::DOUBLE AS n,
        with_both::DOUBLE AS a,
        (with_condition - with_both)::DOUBLE AS b,
        (with_term - with_both)::DOUBLE AS c,
        (docs - with_condition - with_term + with_both)::DOUBLE AS d
    FROM {{ cells }}
),

entropies AS (
    SELECT
        pair_index,
        is_class,
        -main.fsel_mutual_information_term(a, a + b, n, n)
        - main.fsel_mutual_information_term(b, a + b, n, n)
        - main.fsel_mutual_information_term(c, c + d, n, n)
        - main.fsel_mutual_information_term(d, c + d, n, n) AS entropy
    FROM tables
)

-- Rounding makes a difference that is 0 on paper exactly 0, in any order of summation.
SELECT
    pair_index,
    round(sum(CASE WHEN is_class THEN -entropy ELSE entropy END), 12)::FLOAT AS information
FROM entropies
GROUP BY pair_index;
