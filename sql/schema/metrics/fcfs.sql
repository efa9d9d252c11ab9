-- The term's occurrences in the class, above its mean over classes.
-- policy: max
-- reference: Yang and Liu 2011
-- advice: Classes of equal size, with stop words removed.
SELECT
    *,
    tf_c - f / k AS score
FROM cells
