-- The `remaining` terms by saliency: how much the SVM's objective, loss + weights² / 2, rises if
-- the term's weights are set to 0. `solutions` has a row per term and class with a weight.
SELECT
    r.candidate_index,
    coalesce(sum(greatest(s.loss_increase - pow(s.weight, 2) / 2, 0)), 0)::FLOAT AS saliency
FROM {{ remaining }} AS r
LEFT JOIN {{ solutions }} AS s ON r.candidate_index = s.candidate_index
GROUP BY r.candidate_index
ORDER BY saliency DESC, r.candidate_index ASC;
