-- The mutual information of a two-by-two table, in bits.
CREATE MACRO main.fsel_mutual_information(a, b, c, d, t) AS
greatest(
    main.fsel_mutual_information_term(a, a + b, a + c, t)
    + main.fsel_mutual_information_term(c, c + d, a + c, t)
    + (
        main.fsel_mutual_information_term(b, a + b, b + d, t)
        + main.fsel_mutual_information_term(d, c + d, b + d, t)
    ),
    0
);
