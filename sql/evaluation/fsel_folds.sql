-- One row per training document, with its fold from 1. Folds are stratified, and the order of
-- loading does not matter. Copies of a text share a fold, as do those with one `group_id` in
-- `doc_groups` (doc, group_id), which may be NULL.
CREATE MACRO main.fsel_folds(folds, seed, doc_groups := null) AS TABLE
    WITH fsel_no_groups AS (
        SELECT 0 AS doc, 0 AS group_id
        WHERE false
    ),

    fsel_keyed AS (
        SELECT
            l.doc, c.class,
            md5(md5(lower(main.fsel_trim_text(d.text))) || seed::VARCHAR) AS shuffle_key
        FROM main.fsel_labels AS l
        INNER JOIN main.fsel_classes AS c ON l.class_id = c.class_id
        INNER JOIN main.fsel_documents AS d ON l.doc = d.doc
        WHERE l.trains AND l.is_first
    ),

    fsel_shuffled AS (
        SELECT
            k.doc, k.class,
            min(k.shuffle_key) OVER (PARTITION BY coalesce(g.group_id, -k.doc)) AS shuffle_key
        FROM fsel_keyed AS k
        LEFT JOIN query_table(coalesce(doc_groups, 'fsel_no_groups')) AS g ON k.doc = g.doc
    ),

    fsel_assigned AS (
        SELECT
            shuffle_key,
            (row_number() OVER (ORDER BY min(class), shuffle_key) - 1) % folds + 1 AS fold
        FROM fsel_shuffled
        GROUP BY shuffle_key
    )

    SELECT shuffled.doc, assigned.fold::INTEGER AS fold
    FROM main.fsel_require(main.fsel_validate_documents())
    CROSS JOIN fsel_shuffled AS shuffled
    INNER JOIN fsel_assigned AS assigned ON shuffled.shuffle_key = assigned.shuffle_key;
