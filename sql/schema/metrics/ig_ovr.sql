-- Information gain of one class against the rest, in bits.
-- policy: max
-- reference: Forman 2003
-- advice: Like chi2, with more weight on frequent terms.
SELECT
    *,
    main.fsel_mutual_information(a, b, c, d, t) AS score
FROM cells
