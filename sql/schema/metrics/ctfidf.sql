-- Class-based TF-IDF: each class taken as one long document.
-- policy: max
-- reference: Grootendorst 2022
-- advice: Topic labels, with stop words removed.
SELECT
    *,
    tf_c / w_c * ln(1 + w / (k * f)) AS score
FROM cells
