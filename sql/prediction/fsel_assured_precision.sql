-- The precision that a threshold can promise, from `docs` held-out predictions. The lowest
-- threshold that reaches a precision tends to do so by chance, so the promise is at most 0.015
-- above the one-sided 95% Wilson bound (z² = 2.706).
CREATE MACRO main.fsel_assured_precision(share, docs) AS
least(
    share,
    0.015
    + (docs * share + 1.353 - sqrt(2.706 * (docs * share * (1 - share) + 0.6765))) / (docs + 2.706)
);
