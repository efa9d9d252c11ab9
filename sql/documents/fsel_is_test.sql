-- Whether a value of a split column holds its row out, as test and validation do.
CREATE MACRO main.fsel_is_test(input_value) AS
CASE
    -- The usual values come first, because trimming is slow.
    WHEN input_value::VARCHAR IN ('train', 'test') THEN input_value::VARCHAR = 'test'
    WHEN lower(main.fsel_trim_value(input_value)) IN ('test', 'testing', '测试', '测试集') THEN true
    WHEN main.fsel_is_validation(input_value) THEN true
    WHEN lower(main.fsel_trim_value(input_value)) NOT IN (
            'train', 'training', '训练', '训练集', 'unlabelled', 'unlabeled'
        )
        THEN error('fsel: ' || concat(
                'The split column holds ''', input_value, '''. Its values must be train, ',
                'validation or test; to ignore the column, give an empty name for split.'
            ))
    ELSE false
END;
