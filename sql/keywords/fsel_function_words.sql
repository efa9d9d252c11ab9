-- The function words (word, role) for a vocabulary (word, df): those of English and Chinese, the
-- database's stop words, and those of each other language that the vocabulary is written in.
-- Applying every language's list would remove English words such as car, pain and war.
CREATE MACRO main.fsel_function_words(vocabulary_counts) AS TABLE
    WITH fsel_built_in AS MATERIALIZED (
        SELECT role, word FROM main.fsel_english_function_words()
        UNION ALL
        SELECT role, word FROM main.fsel_chinese_function_words()
    ),

    fsel_library_words AS (
        SELECT
            lists.line[1] AS language,
            unnest(lists.line[2:]) AS word
        FROM (
            SELECT
                string_split(unnest(string_split(main.fsel_stop_word_lists(), chr(10))), ' ')
                    AS line
        ) AS lists
    ),

    fsel_other_words AS MATERIALIZED (
        SELECT DISTINCT s.language, s.word
        FROM fsel_library_words AS s
        ANTI JOIN fsel_built_in AS b ON s.word = b.word
    ),

    fsel_language_counts AS (
        SELECT s.language, sum(v.df) AS df
        FROM fsel_other_words AS s
        INNER JOIN query_table(vocabulary_counts) AS v ON s.word = v.word
        GROUP BY s.language
        HAVING count(*) >= 5
    ),

    fsel_languages AS (
        SELECT language
        FROM fsel_language_counts
        QUALIFY df >= 0.5 * max(df) OVER ()
            AND df >= (SELECT 0.05 * sum(v.df) FROM query_table(vocabulary_counts) AS v)
    ),

    fsel_listed_words AS (
        SELECT role, word FROM fsel_built_in
        UNION ALL
        SELECT 'stop_word' AS role, s.word
        FROM fsel_other_words AS s
        SEMI JOIN fsel_languages AS l ON s.language = l.language
        UNION ALL
        SELECT 'stop_word' AS role, unnest(main.fsel_settings().stop_words::VARCHAR[]) AS word
    )

    SELECT word, replace(min(role), 'stop_word', 'function') AS role
    FROM fsel_listed_words
    GROUP BY word;
