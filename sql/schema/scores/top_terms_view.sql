-- One row per class and each of its 100 best terms by chi-squared at n = 1.
CREATE VIEW main.top_terms AS
SELECT * FROM main.fsel_score('chi2', 1, 'df', null, null, 100) AS r
ORDER BY r.class, r.rank;
