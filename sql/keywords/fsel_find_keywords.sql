-- The rows of `extract_keywords`, unsorted and with class ids, from the rows of `fsel_passages` and
-- `fsel_keyword_labels`. Words and phrases are proposed cheaply, then counted in every document.
CREATE MACRO main.fsel_find_keywords(
    passages, labelled, is_subset, row_limit, metric, min_df, excluded
) AS TABLE
    WITH fsel_subset_cube AS (
        SELECT * FROM main.fsel_cube_of_docs(labelled)
    ),

    fsel_subset_sizes AS (
        SELECT s.*
        FROM main.fsel_sizes_of('fsel_subset_cube') AS s
        WHERE CASE
                WHEN s.k < 2 THEN error('fsel: ' || main.fsel_validate_class_count(1)) ELSE true
            END
    ),

    fsel_keyword_sizes AS MATERIALIZED (
        SELECT *
        FROM query_table(CASE WHEN is_subset THEN 'fsel_subset_sizes' ELSE 'fsel_sizes' END)
    ),

    fsel_recounted_postings AS (
        SELECT * FROM main.fsel_word_postings(passages)
    ),

    fsel_recounted_cube AS (
        SELECT * FROM main.fsel_histogram('fsel_recounted_postings', labelled)
    ),

    fsel_recounted_terms AS (
        SELECT DISTINCT term_id, term_id AS term FROM fsel_recounted_cube
    ),

    fsel_keyword_cube AS MATERIALIZED (
        SELECT term_id, class_id, docs, first_docs
        FROM query_table(CASE
                WHEN main.fsel_recounts_words() THEN 'fsel_recounted_cube'
                WHEN is_subset THEN 'fsel_subset_cube'
                ELSE 'fsel_cube'
            END)
    ),

    fsel_lexicon AS MATERIALIZED (
        SELECT * FROM main.fsel_keyword_vocabulary(
                CASE
                    WHEN main.fsel_recounts_words() THEN 'fsel_recounted_terms' ELSE 'fsel_terms'
                END,
                'fsel_keyword_cube',
                excluded
            )
    ),

    fsel_class_bytes AS (
        SELECT l.class_id, sum(l.byte_count) AS byte_count
        FROM query_table(labelled) AS l
        WHERE l.is_original
        GROUP BY l.class_id
    ),

    -- About 100 kB of each class, whatever the order of loading.
    fsel_sampled_labels AS MATERIALIZED (
        SELECT l.doc, l.class_id, greatest(b.byte_count / 1e5, 1) AS weight
        FROM query_table(labelled) AS l
        INNER JOIN fsel_class_bytes AS b ON l.class_id = b.class_id
        WHERE l.is_original AND l.text_hash / pow(2, 64) < 1 / weight
    ),

    fsel_sample AS MATERIALIZED (
        SELECT l.doc, l.class_id, l.weight, c.content
        FROM main.fsel_keyword_contents(passages, 'fsel_sampled_labels', excluded) AS c
        INNER JOIN fsel_sampled_labels AS l ON c.doc = l.doc
    ),

    -- Up to k = 20 the candidates are the same, so a shorter list is the start of a longer one.
    fsel_proposals AS (
        SELECT *, null::DOUBLE AS part_df
        FROM main.fsel_propose_words(
                'fsel_keyword_cube',
                'fsel_keyword_sizes',
                'fsel_lexicon',
                15 * greatest(row_limit, 20)
            )
        UNION ALL
        SELECT *
        FROM main.fsel_propose_phrases(
                'fsel_sample', 'fsel_lexicon', 3 * greatest(row_limit, 20), excluded
            )
    ),

    fsel_forms AS MATERIALIZED (
        SELECT
            *,
            row_number() OVER (ORDER BY keyword_key, form, term_id)::INTEGER AS form_id,
            dense_rank() OVER (ORDER BY keyword_key)::INTEGER AS key_id,
            row_number() OVER (PARTITION BY keyword_key ORDER BY df DESC, form ASC) = 1 AS is_main
        FROM fsel_proposals
    ),

    fsel_occurrences AS MATERIALIZED (
        SELECT * FROM main.fsel_find_occurrences(
                'fsel_forms',
                CASE
                    WHEN main.fsel_recounts_words() THEN 'fsel_recounted_postings' ELSE
                        'fsel_postings'
                END,
                passages,
                excluded,
                NOT list_contains(main.fsel_metrics_on_documents(), metric)
            )
    ),

    fsel_keyword_counts AS MATERIALIZED (
        SELECT * FROM main.fsel_count_keywords('fsel_occurrences', labelled, 'fsel_forms')
    ),

    fsel_ranked_keywords AS MATERIALIZED (
        SELECT * FROM main.fsel_rank_keywords(
                'fsel_keyword_counts', 'fsel_forms', 'fsel_keyword_sizes',
                metric, min_df, row_limit, 6 * greatest(row_limit, 20)
            )
    ),

    -- Without documents, a keyword is shown as the inflection that was counted, or its spelling.
    fsel_stored_forms AS (
        SELECT
            w.keyword_key,
            arg_min(coalesce(s.word, w.word), (-w.df, w.word, -s.occurrences, s.word)) AS form
        FROM fsel_lexicon AS w
        SEMI JOIN fsel_ranked_keywords AS r ON w.keyword_key = r.keyword_key
        LEFT JOIN main.fsel_spellings AS s ON w.word = s.stem
        GROUP BY w.keyword_key
    )

    SELECT
        k.class_id,
        k.rank,
        coalesce(k.form, s.form) AS keyword,
        k.score,
        k.class_docs,
        k.other_docs,
        nullif(k.passage, '') AS example
    FROM main.fsel_defer_binding(passages)
    CROSS JOIN
        main.fsel_illustrate_keywords(
            'fsel_ranked_keywords', 'fsel_forms', 'fsel_occurrences', labelled, passages
        ) AS k
    LEFT JOIN fsel_stored_forms AS s ON k.keyword_key = s.keyword_key;
