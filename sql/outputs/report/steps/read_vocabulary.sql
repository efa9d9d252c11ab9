-- The plotted terms, then the others by document count, up to $max_row_count rows of the cube.
-- `term` is as the page shows it, and `inflections` are the words that have its stem.
WITH totals AS (
    SELECT
        c.term_id,
        sum(c.first_docs)::BIGINT AS docs,
        count(*) AS row_count,
        c.term_id IN (SELECT p.term_id FROM {{ plotted_terms }} AS p) AS is_plotted
    FROM main.fsel_cube AS c
    WHERE c.term_id IS NOT null
    GROUP BY c.term_id
    HAVING sum(c.first_docs) > 0
),

candidates AS (
    SELECT t.term_id, t.term, c.docs, c.row_count, c.is_plotted
    FROM totals AS c
    INNER JOIN main.fsel_terms AS t ON c.term_id = t.term_id
    ORDER BY c.is_plotted DESC, c.docs DESC, t.term ASC
    LIMIT $max_term_count
),

numbered AS MATERIALIZED (
    SELECT *, row_number() OVER by_priority - 1 AS term_index
    FROM candidates
    WINDOW by_priority AS (ORDER BY is_plotted DESC, docs DESC, term ASC ROWS UNBOUNDED PRECEDING)
    QUALIFY is_plotted OR sum(row_count) OVER by_priority <= $max_row_count
),

spellings AS (
    SELECT n.term_id, main.spelling(n.term) AS spelling FROM numbered AS n
    WHERE main.fsel_settings().stems
),

inflections AS (
    SELECT stem, list(DISTINCT word ORDER BY word) AS words FROM main.fsel_spellings
    GROUP BY stem
)

SELECT
    n.term_index::INTEGER AS term_index,
    n.term_id,
    left(coalesce(s.spelling, n.term), 100) AS term,
    i.words AS inflections,
    n.is_plotted
FROM numbered AS n
LEFT JOIN spellings AS s ON n.term_id = s.term_id
LEFT JOIN inflections AS i ON n.term = i.stem
ORDER BY n.term_index;
