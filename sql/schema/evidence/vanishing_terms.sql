-- The terms among a class's best k at n = 1 that are not at the given n. Page boilerplate, which
-- stands once in many documents, shows itself so.
CREATE MACRO main.vanishing_terms(
    metric := 'chi2', k := 20, n := 2, basis := 'df', source := null
) AS TABLE
    SELECT
        best.term, best.class, best.score, best.rank, best.class_docs,
        later.rank AS rank_at_n,
        coalesce(later.class_docs, 0) AS class_docs_at_n
    FROM main.fsel_require(coalesce(
            main.fsel_validate_scoring({{ revision }}, lower(metric), n, basis, source),
            main.fsel_validate_count('k', k, 1)
        ))
    CROSS JOIN main.fsel_score(lower(metric), 1, basis, source, null, k) AS best
    LEFT JOIN main.fsel_score(lower(metric), n, basis, source, null, null) AS later
        ON best.term = later.term AND best.class = later.class
    WHERE NOT coalesce(later.rank <= k AND later.favours, false)
    ORDER BY best.class, best.rank;
