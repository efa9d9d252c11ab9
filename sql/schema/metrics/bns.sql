-- Bi-normal separation: the distance between the two rates on the normal curve.
-- policy: max
-- reference: Forman 2003
-- advice: Very unbalanced classes, with a selection of a thousand terms or more.
SELECT
    *,
    abs(
        main.fsel_probit(least(greatest(tpr, 0.0005), 0.9995))
        - main.fsel_probit(least(greatest(fpr, 0.0005), 0.9995))
    ) AS score
FROM cells
