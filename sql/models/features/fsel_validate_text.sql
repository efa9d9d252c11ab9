-- A message if SQL cannot tokenise a text as a saved model requires.
CREATE MACRO main.fsel_validate_text(raw, model) AS
CASE
    WHEN main.fsel_settings().html AND regexp_matches(raw, '[<&]')
        THEN 'This database reads HTML, which SQL cannot do. '
    WHEN list_contains(main.fsel_feature_models(), model) THEN null
    WHEN main.fsel_settings().tokenizer = 'chars' THEN null
    WHEN main.fsel_settings().stems AND raw <> ''
        THEN 'This database stems its words, which SQL cannot do. '
    WHEN regexp_matches(raw, main.fsel_han())
        THEN 'SQL cannot segment Chinese, which a model with features=''terms'' needs. '
END || main.fsel_python_hint() || '.';
