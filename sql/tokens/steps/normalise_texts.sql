-- Each text normalised, in the same order.
SELECT main.fsel_normalise(text) AS text FROM {{ texts }};
