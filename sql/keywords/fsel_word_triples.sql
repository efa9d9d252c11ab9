-- One row per word of a relation with a search text in `content`, with the two words after it.
-- An empty word stands where punctuation interrupts the text.
CREATE MACRO main.fsel_word_triples(contents) AS TABLE
    WITH fsel_word_lists AS (
        SELECT c.*, string_split(c.content, ' ') AS words FROM query_table(contents) AS c
    )

    SELECT
        * EXCLUDE (content, words),
        unnest(words) AS first_word,
        unnest(words[2:]) AS second_word,
        unnest(words[3:]) AS third_word
    FROM fsel_word_lists;
