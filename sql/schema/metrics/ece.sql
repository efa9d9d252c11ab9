-- Expected cross entropy: information gain from the term's presence alone.
-- policy: sum
-- reference: Koller and Sahami 1997
-- advice: Short texts, where a term's absence says little.
SELECT
    *,
    main.fsel_mutual_information_term(a, a + b, a + c, t) AS score
FROM cells
