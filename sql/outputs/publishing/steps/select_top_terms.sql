-- The view's definition, on the stored scores, whose ranks count only the published terms.
SELECT s.*
FROM {{ catalog }}.main.fsel_ready_scores AS s
WHERE s.metric = 'chi2' AND s.n = 1 AND s.favours AND s.rank <= 100
ORDER BY s.class, s.rank
