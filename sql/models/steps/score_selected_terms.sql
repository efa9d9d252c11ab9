-- The selected terms' scores by $metric at n = 1, in the classes that hold them.
SELECT
    s.term_id,
    s.class_id,
    s.df,
    main.fsel_profile_f(s.f, $metric, 'df') AS f,
    s.score
FROM main.fsel_score_pairs([$metric], 1, 'df', $source, null) AS s
SEMI JOIN {{ selected }} AS t ON s.term_id = t.term_id;
