-- Information gain: the class's share of the multi-class gain, in bits.
-- policy: sum
-- reference: Yang and Pedersen 1997
-- advice: A sound small selection over all classes. Within one class, read ig_ovr.
-- also: tf
SELECT
    *,
    main.fsel_mutual_information_term(a, a + b, a + c, t)
    + main.fsel_mutual_information_term(c, c + d, a + c, t) AS score
FROM cells
