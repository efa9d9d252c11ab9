-- Term frequency: the term's occurrences in the class.
-- policy: sum
-- reference: Tan, Zhou and Luo 2014
-- advice: A baseline, and a way to find stop words.
SELECT
    *,
    tf_c AS score
FROM cells
