-- One row: a map from each `settings` string to its published form. Excluded words must be public
-- terms. Any other value that is more than a name or a number may quote a document.
WITH configs AS (
    SELECT config FROM main.fsel_saved_models
    UNION
    SELECT config FROM main.fsel_sweeps
),

excluded_words AS (
    SELECT unnest(from_json(config['exclude'], '["VARCHAR"]')) AS word FROM configs
),

public_words AS (
    SELECT coalesce(list(DISTINCT w.word), []) AS words
    FROM excluded_words AS w
    SEMI JOIN {{ tables }}_public_terms AS t ON main.fsel_normalise(w.word) = t.term
),

redacted AS (
    SELECT
        c.config,
        list_transform(map_entries(c.config), lambda entry: CASE
            WHEN entry.key = 'exclude'
                THEN to_json(list_transform(
                        from_json(entry.value, '["VARCHAR"]'),
                        lambda word: if(list_contains(p.words, word), word, '<omitted>')
                    ))::VARCHAR
            WHEN $text OR regexp_full_match(entry.value, '[\w.+-]*') THEN entry.value
            ELSE '<omitted>'
        END) AS public_values
    FROM configs AS c
    CROSS JOIN public_words AS p
),

replacements AS (
    SELECT
        main.fsel_config_columns(config).settings AS original,
        min(main.fsel_config_columns(map(map_keys(config), public_values)).settings) AS replacement
    FROM redacted
    GROUP BY original
)

SELECT map_from_entries(list((original, replacement))) AS replacements FROM replacements;
