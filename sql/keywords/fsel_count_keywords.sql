-- One row per keyword and class that has it, with the counts that the metrics use and its number
-- of distinct texts. A file counted on Spark has no documents: there, a keyword has the counts of
-- its most frequent inflection in the cube.
CREATE MACRO main.fsel_count_keywords(occurrences, labelled, forms) AS TABLE
    -- Only the rarer inflections are grouped, which keeps the hash table small.
    WITH fsel_rarer_forms AS (
        SELECT o.doc, o.key_id, sum(o.tf::DOUBLE) AS tf
        FROM query_table(occurrences) AS o
        WHERE NOT o.is_main
        GROUP BY o.doc, o.key_id
    ),

    fsel_main_forms AS (
        SELECT o.doc, o.key_id, o.tf FROM query_table(occurrences) AS o
        WHERE o.is_main
    ),

    fsel_keyword_postings AS (
        SELECT
            coalesce(m.doc, r.doc) AS doc,
            coalesce(m.key_id, r.key_id) AS key_id,
            coalesce(m.tf, 0) + coalesce(r.tf, 0) AS tf
        FROM fsel_main_forms AS m
        FULL JOIN fsel_rarer_forms AS r ON m.doc = r.doc AND m.key_id = r.key_id
    ),

    fsel_cells_of_cube AS (
        SELECT
            t.key_id, c.class_id, c.tf::DOUBLE AS tf, c.docs, c.first_docs,
            c.docs AS distinct_texts
        FROM main.fsel_cube AS c
        INNER JOIN query_table(forms) AS t ON c.term_id::VARCHAR = t.term_id::VARCHAR AND t.is_main
    ),

    fsel_cells_of_documents AS (
        SELECT
            p.key_id, l.class_id, p.tf, 1 AS docs, l.is_first::INTEGER AS first_docs,
            l.is_original::INTEGER AS distinct_texts
        FROM fsel_keyword_postings AS p
        INNER JOIN query_table(labelled) AS l ON p.doc = l.doc
    ),

    fsel_key_counts AS (
        SELECT
            key_id,
            class_id,
            sum(distinct_texts) AS text_count,
            sum(docs)::DOUBLE AS df_c,
            sum(docs * tf) AS tf_c,
            sum(docs * tf * tf) AS sq_c,
            sum(sum(first_docs)) OVER (PARTITION BY key_id)::DOUBLE AS df,
            sum(sum(first_docs * tf)) OVER (PARTITION BY key_id) AS f
        FROM query_table(
                CASE
                    WHEN main.fsel_validate_documents() IS null THEN 'fsel_cells_of_documents'
                    ELSE 'fsel_cells_of_cube'
                END
            )
        GROUP BY key_id, class_id
    ),

    fsel_keys AS (
        SELECT DISTINCT f.key_id, f.keyword_key FROM query_table(forms) AS f
    )

    SELECT k.keyword_key, c.* EXCLUDE (key_id)
    FROM fsel_key_counts AS c
    INNER JOIN fsel_keys AS k ON c.key_id = k.key_id;
