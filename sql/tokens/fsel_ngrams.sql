-- The n-grams of `min_length` to `max_length` consecutive `tokens`.
CREATE MACRO main.fsel_ngrams(tokens, min_length, max_length, token_separator) AS
CASE
    WHEN max_length = 1 THEN tokens
    -- The outer lambda only names the list, so that it is computed once.
    ELSE list_transform([tokens], lambda fsel_tokens: flatten(list_transform(
            range(min_length, max_length + 1),
            lambda fsel_length: list_transform(
                range(1, len(fsel_tokens) - fsel_length + 2),
                lambda fsel_start: list_aggr(
                    list_slice(fsel_tokens, fsel_start, fsel_start + fsel_length - 1),
                    'string_agg',
                    token_separator
                )
            )
        )))[1]
END;
