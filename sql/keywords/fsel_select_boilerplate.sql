-- The keys of the passages that are boilerplate, given their `occurrences` as (doc, passage_key,
-- byte_count, start_index, end_index) and `lengths` as (doc, class_id, text_hash, byte_count).
-- In long texts, every passage of three distinct texts is. In short texts, people independently
-- write the same sentence, so it must also behave like a header or footer: it has a fixed
-- position, is rarely the whole text, and adds to the length of a text of its class.
CREATE MACRO main.fsel_select_boilerplate(occurrences, lengths) AS TABLE
    WITH fsel_repeated_keys AS (
        SELECT o.passage_key
        FROM query_table(occurrences) AS o
        GROUP BY o.passage_key
        HAVING count(*) >= 3 AND min(o.doc) < max(o.doc)
    ),

    fsel_holders AS MATERIALIZED (
        SELECT
            o.passage_key, d.class_id, d.text_hash, d.byte_count,
            min(o.byte_count) AS passage_bytes,
            bool_and(o.is_delimited) AS is_delimited,
            min(o.start_index) AS start_index,
            min(o.end_index) AS end_index
        FROM query_table(occurrences) AS o
        SEMI JOIN fsel_repeated_keys AS r ON o.passage_key = r.passage_key
        INNER JOIN query_table(lengths) AS d ON o.doc = d.doc
        GROUP BY o.passage_key, o.doc, d.class_id, d.text_hash, d.byte_count
    ),

    fsel_class_lengths AS (
        SELECT
            d.class_id,
            count(*) AS docs,
            sum(d.byte_count) AS total_bytes,
            var_pop(d.byte_count) AS variance,
            sum(sum(d.byte_count)) OVER () / sum(count(*)) OVER () AS corpus_mean
        FROM query_table(lengths) AS d
        GROUP BY d.class_id
    ),

    fsel_passage_classes AS (
        SELECT passage_key, class_id, count(*) AS docs, sum(byte_count) AS total_bytes
        FROM fsel_holders
        GROUP BY passage_key, class_id
    ),

    -- How many bytes longer a text with the passage is than the other texts of its class.
    fsel_length_gains AS (
        SELECT
            p.passage_key,
            sum(p.total_bytes - p.docs * CASE
                WHEN c.docs - p.docs >= 3 THEN (c.total_bytes - p.total_bytes) / (c.docs - p.docs)
                ELSE c.corpus_mean
            END) / sum(p.docs) AS gain,
            sqrt(sum(p.docs * c.variance)) / sum(p.docs) AS standard_error,
            max(p.docs / c.docs) AS class_share
        FROM fsel_passage_classes AS p
        INNER JOIN fsel_class_lengths AS c ON p.class_id = c.class_id
        GROUP BY p.passage_key
    ),

    fsel_passage_statistics AS (
        SELECT
            passage_key,
            count(DISTINCT text_hash) AS text_count,
            bool_and(is_delimited) AS is_delimited,
            avg(passage_bytes) AS mean_bytes,
            avg(byte_count - passage_bytes) AS remaining_bytes,
            avg((byte_count - passage_bytes < 4)::INTEGER) AS whole_text_share,
            least(var_pop(start_index), var_pop(end_index)) AS position_variance
        FROM fsel_holders
        GROUP BY passage_key
    )

    SELECT s.passage_key
    FROM fsel_passage_statistics AS s
    INNER JOIN fsel_length_gains AS g ON s.passage_key = g.passage_key
    WHERE s.text_count >= 3 AND (
            s.remaining_bytes >= 300
            OR (
                s.text_count >= 5
                AND (s.mean_bytes >= 14 OR g.class_share >= 0.3)
                AND s.position_variance < 0.15
                AND s.whole_text_share < 0.2
                AND CASE
                    WHEN s.is_delimited OR s.mean_bytes >= 30
                        THEN (g.class_share >= 0.15 OR s.text_count >= 30 OR s.mean_bytes >= 60)
                            AND g.gain
                            >= least(0.7 * s.mean_bytes, s.mean_bytes - 2.5 * g.standard_error)
                            -- In a small class, the error alone would accept no gain at all.
                            AND g.gain >= 0.25 * s.mean_bytes
                    ELSE g.class_share >= 0.25 AND g.gain >= 0.7 * s.mean_bytes
                END
            )
        );
