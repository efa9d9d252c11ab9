-- The training terms by which fsel_explain_words groups characters, if any model has features.
SELECT t.term_id, t.term
FROM main.fsel_terms AS t
SEMI JOIN main.fsel_cube AS c ON t.term_id = c.term_id
WHERE len(main.fsel_feature_models()) > 0
    AND length(t.term) BETWEEN 2 AND 4 AND regexp_matches(t.term, main.fsel_character_scripts());
