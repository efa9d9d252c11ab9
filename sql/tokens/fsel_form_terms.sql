-- The terms of a text's runs and words under the file's settings, or an error if that needs Python.
CREATE MACRO main.fsel_form_terms(raw, runs, words) AS
CASE
    WHEN main.fsel_settings().tokenizer = 'chars'
        THEN flatten(list_transform(runs, lambda fsel_run: main.fsel_ngrams(
                string_split(fsel_run, ''),
                main.fsel_settings().min_ngram_length,
                main.fsel_settings().max_ngram_length,
                ''
            )))
    WHEN main.fsel_settings().stems AND len(runs) > 0
        THEN error(
                'fsel: This database stems its words, which SQL cannot do. '
                || main.fsel_python_hint()
                || '.'
            )
    WHEN regexp_matches(raw, main.fsel_han())
        THEN error(
                'fsel: SQL cannot segment Chinese. ' || main.fsel_python_hint()
                || ', or build the database with the chars tokenizer.'
            )
    ELSE main.fsel_ngrams(
            list_filter(
                words,
                lambda fsel_word: NOT list_contains(main.fsel_settings().stop_words, fsel_word)
            ),
            main.fsel_settings().min_ngram_length,
            main.fsel_settings().max_ngram_length,
            ' '
        )
END;
