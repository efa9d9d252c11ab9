-- The phrases that are most typical of each class in `sample_texts` (doc, class_id, content,
-- weight), as (form, keyword_key, term_id, df, part_df): `df` counts the sample, and `term_id` is
-- their rarest word, which is in `part_df` documents. A sampled document stands for `weight`.
CREATE MACRO main.fsel_propose_phrases(sample_texts, lexicon, row_limit, excluded) AS TABLE
    WITH fsel_word_pairs AS MATERIALIZED (
        SELECT
            t.doc, t.class_id, t.first_word, t.second_word, t.third_word,
            hash(w1.keyword_key, w2.keyword_key) AS pair_key
        FROM main.fsel_word_triples(sample_texts) AS t
        INNER JOIN query_table(lexicon) AS w1
            ON t.first_word = w1.word AND w1.role IN ('content', 'negation')
        INNER JOIN query_table(lexicon) AS w2 ON t.second_word = w2.word AND w2.role <> 'function'
        WHERE t.second_word <> t.first_word
    ),

    -- Most pairs occur once in a class, and cannot start a typical phrase.
    fsel_repeated_pairs AS (
        SELECT pair_key FROM fsel_word_pairs
        GROUP BY class_id, pair_key
        HAVING count(*) >= 2
    ),

    fsel_phrase_starts AS MATERIALIZED (
        SELECT p.* FROM fsel_word_pairs AS p
        SEMI JOIN fsel_repeated_pairs AS r ON p.pair_key = r.pair_key
    ),

    fsel_character_runs AS (
        SELECT
            s.doc, s.class_id,
            unnest(regexp_extract_all(
                s.content, '[' || main.fsel_han() || main.fsel_unspaced() || ']{2,}'
            )) AS run
        FROM query_table(sample_texts) AS s
        WHERE strlen(s.content) > length(s.content)
    ),

    fsel_character_ngrams AS (
        SELECT
            doc, class_id,
            unnest(main.fsel_ngrams(string_split(run, ''), 2, 6, '')) AS ngram
        FROM fsel_character_runs
    ),

    fsel_repeated_ngrams AS (
        SELECT class_id, ngram, count(*) AS docs, unnest(range(1, length(ngram))) AS cut
        FROM (SELECT DISTINCT * FROM fsel_character_ngrams)
        GROUP BY class_id, ngram
        HAVING count(*) >= 2
    ),

    fsel_word_sequences AS (
        SELECT
            class_id, first_word, null AS middle_word, second_word AS last_word,
            ' ' AS separator, count(DISTINCT doc) AS docs
        FROM fsel_phrase_starts
        GROUP BY ALL
        UNION ALL
        SELECT
            class_id, first_word, second_word AS middle_word, third_word AS last_word,
            ' ' AS separator, count(DISTINCT doc) AS docs
        FROM fsel_phrase_starts
        WHERE third_word <> second_word AND third_word IN (
                SELECT w.word FROM query_table(lexicon) AS w
                WHERE w.role IN ('content', 'particle')
            )
        GROUP BY ALL
        UNION ALL
        SELECT
            class_id, ngram[:cut] AS first_word, null AS middle_word, ngram[cut + 1:] AS last_word,
            '' AS separator, docs
        FROM fsel_repeated_ngrams
    ),

    fsel_phrase_forms AS MATERIALIZED (
        SELECT
            s.class_id, s.docs,
            concat(w1.word, s.separator, w2.word || ' ', w3.word) AS form,
            concat(w1.keyword_key, s.separator, w2.keyword_key || ' ', w3.keyword_key)
                AS keyword_key,
            CASE
                WHEN w1.role <> 'content' OR (w3.role = 'content' AND w3.key_df < w1.key_df)
                    THEN { 'df': w3.key_df, 'word': w3.word, 'term_id': w3.term_id }
                ELSE { 'df': w1.key_df, 'word': w1.word, 'term_id': w1.term_id }
            END AS rarest_word,
            CASE WHEN w2.role = 'content' THEN greatest(w1.key_df, w3.key_df) ELSE 0 END AS edge_df
        FROM fsel_word_sequences AS s
        INNER JOIN query_table(lexicon) AS w1 ON s.first_word = w1.word
        LEFT JOIN query_table(lexicon) AS w2 ON s.middle_word = w2.word
        INNER JOIN query_table(lexicon) AS w3 ON s.last_word = w3.word
        WHERE w1.role IN ('content', 'negation')
            AND (s.middle_word IS null OR w2.role IN ('content', 'negation', 'link'))
            AND (
                w3.role = 'content'
                OR (w3.role = 'particle' AND coalesce(w2.role, w1.role) = 'content')
            )
            AND w1.word <> w3.word
            AND (s.separator = '' OR NOT main.fsel_is_unspaced(w1.word || w3.word))
    ),

    fsel_excluded_keys AS (
        SELECT
            array_to_string(list_transform(
                string_split(trim(main.fsel_blank_punctuation(lower(e.phrase))), ' '),
                lambda fsel_word: main.fsel_inflection_key(fsel_word)
            ), ' ') AS keyword_key
        FROM (SELECT unnest(excluded::VARCHAR[]) AS phrase) AS e
        WHERE e.phrase IS NOT null
    ),

    fsel_class_weights AS (
        SELECT DISTINCT s.class_id, s.weight FROM query_table(sample_texts) AS s
    ),

    fsel_phrase_counts AS (
        SELECT
            f.class_id, f.keyword_key,
            sum(f.docs) AS sample_docs,
            max(f.edge_df) AS edge_df,
            max(f.rarest_word.df) AS part_df,
            sum(f.docs) * w.weight AS df_c,
            sum(sum(f.docs) * w.weight) OVER (PARTITION BY f.keyword_key) AS df
        FROM fsel_phrase_forms AS f
        INNER JOIN fsel_class_weights AS w ON f.class_id = w.class_id
        GROUP BY f.class_id, f.keyword_key, w.weight
    ),

    fsel_typical_phrases AS (
        SELECT keyword_key
        FROM fsel_phrase_counts
        WHERE sample_docs >= 2 AND df_c >= 3 AND df >= 0.06 * part_df
            -- A rare phrase of three words is often a name and the common word next to it.
            AND (df_c >= 10 OR df >= 0.1 * edge_df)
            AND keyword_key NOT IN (SELECT e.keyword_key FROM fsel_excluded_keys AS e)
        QUALIFY row_number() OVER (
                PARTITION BY class_id ORDER BY (df_c * df_c / df)::FLOAT DESC, keyword_key ASC
            ) <= row_limit
    )

    SELECT
        f.form, f.keyword_key,
        max(f.rarest_word).term_id AS term_id,
        sum(f.docs) AS df,
        max(f.rarest_word).df AS part_df
    FROM fsel_phrase_forms AS f
    SEMI JOIN fsel_typical_phrases AS t ON f.keyword_key = t.keyword_key
    ANTI JOIN query_table(lexicon) AS w ON f.form = w.word
    GROUP BY f.form, f.keyword_key;
