-- Information gain against the rest, as a share of the class's entropy.
-- policy: max
-- reference: Debole and Sebastiani 2003
-- advice: When classes differ much in size and their scores must be comparable.
SELECT
    *,
    main.fsel_mutual_information(a, b, c, d, t)
    / main.fsel_mutual_information(a + c, 0, 0, b + d, t) AS score
FROM cells
