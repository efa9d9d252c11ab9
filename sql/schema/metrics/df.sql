-- Document frequency: the share of the class's documents that hold the term.
-- policy: max
-- reference: Per class in Yang, Liu, Qu and Liu; Yang and Pedersen 1997 under the weighted policy
-- advice: A baseline. It finds common words, not telling ones.
SELECT
    *,
    tpr AS score
FROM cells
