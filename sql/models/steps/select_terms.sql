-- One ranking serves all the models in $model_ids: a smaller k is a prefix.
INSERT INTO {{ selected }} BY NAME
SELECT m.model_id, s.term_id, s.term, s.score, s.rank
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
INNER JOIN {{ fit }}_models AS m ON s.rank <= coalesce(m.config['k']::BIGINT, 4e9)
WHERE list_contains($model_ids, m.model_id);
