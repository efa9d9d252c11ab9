-- The tf of a row of a user's own counts, checked. A row without a term marks an empty document.
CREATE MACRO main.fsel_checked_tf(word, input_value) AS
CASE
    WHEN word IS null THEN 0
    WHEN
        try_cast(input_value AS DOUBLE) BETWEEN 0 AND 2e9
        AND try_cast(input_value AS DOUBLE) % 1 = 0
        THEN try_cast(input_value AS DOUBLE)::INTEGER
    ELSE error(
            'fsel: ' || concat(
                'tf must be a whole number, 0 or more, but is ''',
                input_value,
                ''' for the term ',
                word,
                '.'
            )
        )
END;
