-- Up to $max_count documents to quote: for each plotted term, in the classes that rank it or
-- have it most often; for each other keyword, in its class.
WITH frequent_classes AS (
    SELECT term_id, unnest(arg_max(class_id, (docs, class_id), 2)) AS class_id
    FROM (
        SELECT c.term_id, c.class_id, sum(c.docs) AS docs
        FROM main.fsel_cube AS c
        SEMI JOIN {{ plotted_terms }} AS p ON c.term_id = p.term_id
        SEMI JOIN {{ classes }} AS s ON c.class_id = s.class_id
        GROUP BY ALL
    )
    GROUP BY term_id
),

pairs AS (
    SELECT term_id, class_id, min(rank) AS rank
    FROM (
        SELECT term_id, class_id, rank FROM {{ ranks }}
        UNION ALL
        SELECT p.term_id, k.class_id, k.rank
        FROM {{ keywords }} AS k
        INNER JOIN {{ plotted_terms }} AS p ON k.term = p.term
        UNION ALL
        SELECT term_id, class_id, 100 AS rank FROM frequent_classes
    )
    GROUP BY ALL
),

-- The first document has the highest tf, so that it counts at every n at which any does. The others
-- are dense in the term: such documents are about it, and quick to search.
term_documents AS (
    SELECT
        w.term_id,
        w.class_id,
        w.rank,
        arg_max(p.doc, p.tf::BIGINT * 2147483648 - p.doc)
            AS most_frequent_doc,
        arg_max(p.doc, floor(1e6 * p.tf / (d.tokens + 50))::BIGINT * 2147483648 - p.doc, 4)
            AS densest_docs
    FROM main.fsel_postings AS p
    INNER JOIN main.fsel_labels AS l ON p.doc = l.doc AND l.trains
    INNER JOIN pairs AS w ON p.term_id = w.term_id AND l.class_id = w.class_id
    INNER JOIN main.fsel_lengths AS d ON p.doc = d.doc
    GROUP BY w.term_id, w.class_id, w.rank
),

-- Phrases have no postings, so a sample of each class's texts is searched.
phrases AS (
    SELECT k.term, k.class_id, k.rank
    FROM {{ keywords }} AS k
    ANTI JOIN {{ plotted_terms }} AS p ON k.term = p.term
),

sampled_labels AS (
    SELECT l.class_id, unnest(min(l.doc, 500)) AS doc
    FROM main.fsel_labels AS l
    SEMI JOIN phrases AS k ON l.class_id = k.class_id
    WHERE l.trains
    GROUP BY l.class_id
),

sampled_texts AS MATERIALIZED (
    SELECT l.class_id, d.doc, lower(left(d.text, 3000)) AS text
    FROM main.fsel_documents AS d
    INNER JOIN sampled_labels AS l ON d.doc = l.doc
),

documents AS (
    SELECT
        p.term, d.term_id, d.class_id, d.rank,
        list_prepend(
            d.most_frequent_doc, list_filter(d.densest_docs, lambda x: x <> d.most_frequent_doc)
        )[:4] AS docs
    FROM term_documents AS d
    INNER JOIN {{ plotted_terms }} AS p ON d.term_id = p.term_id
    UNION ALL
    SELECT k.term, null AS term_id, k.class_id, k.rank, min(t.doc, 4) AS docs
    FROM sampled_texts AS t
    INNER JOIN phrases AS k ON t.class_id = k.class_id AND contains(t.text, k.term)
    GROUP BY k.term, k.class_id, k.rank
),

selected AS (
    SELECT *
    FROM (
        SELECT * EXCLUDE (docs), unnest(docs) AS doc, generate_subscripts(docs, 1) AS doc_rank
        FROM documents
    )
    WHERE rank <= $list_length OR doc_rank <= 2
    -- Every pair gets one quotation before any gets a second; then the best terms get theirs.
    ORDER BY doc_rank > 1, rank * doc_rank, term, class_id, doc_rank
    LIMIT $max_count
)

SELECT
    row_number() OVER (ORDER BY s.term, s.class_id, s.doc_rank) AS snippet_index,
    s.term, s.class_id, s.doc,
    coalesce(p.tf, 1) AS tf
FROM selected AS s
LEFT JOIN main.fsel_postings AS p ON s.doc = p.doc AND s.term_id = p.term_id;
