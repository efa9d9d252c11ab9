-- The filter's best $k terms, best first, with their log_tfidf weights.
WITH frequencies AS (
    SELECT term_id, sum(first_docs)::DOUBLE AS df
    FROM main.fsel_source_table($source, 'cube')
    GROUP BY term_id
)

SELECT
    s.term_id,
    s.term,
    main.fsel_smooth_idf(f.df, (SELECT max(z.n) FROM main.fsel_source_table($source, 'sizes') AS z))
        AS weight
FROM main.fsel_select_terms(
        $metric,
        $n,
        $basis,
        $policy,
        $source,
        main.fsel_filters($min_df, $exclude, $min_difference),
        $k,
        $share,
        $fdr
    ) AS s
INNER JOIN frequencies AS f ON s.term_id = f.term_id
ORDER BY s.rank;
