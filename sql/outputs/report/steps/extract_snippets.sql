-- For requests (snippet_index, doc, term), one snippet per index: the passages around the first
-- occurrence of each of its terms, which share about $width characters. If no term is found, the
-- snippet is the start of the text.
WITH composed_texts AS (
    SELECT d.doc, ' ' || main.fsel_compose(left(d.text, 50000)) || ' ' AS text
    FROM main.fsel_documents AS d
    SEMI JOIN {{ requests }} AS r ON d.doc = r.doc
    WHERE NOT d.is_counted
),

texts AS MATERIALIZED (
    SELECT
        doc, text,
        lower(text) AS lower_text,
        length(text) AS text_length,
        -- Chinese needs half the characters for the same content.
        if(strlen(text) > 2 * length(text), $width // 2, $width) AS width
    FROM composed_texts
),

substring_matches AS MATERIALIZED (
    SELECT
        r.snippet_index, r.doc, d.text_length, d.width,
        length(p.term) AS term_length,
        if(p.has_word_boundaries, '[^a-z0-9]' || p.pattern || '[^a-z0-9]', p.pattern) AS pattern,
        strpos(d.lower_text, if(p.has_word_boundaries, ' ' || p.term || ' ', p.term)) AS position
    FROM {{ requests }} AS r
    INNER JOIN texts AS d ON r.doc = d.doc
    LEFT JOIN {{ patterns }} AS p ON r.term = p.term
),

-- A pattern is compiled for each row, so only the terms that are still missing use one.
pattern_requests AS MATERIALIZED (
    SELECT m.*, main.fsel_normalise(d.text) AS normalised_text
    FROM substring_matches AS m
    INNER JOIN texts AS d ON m.doc = d.doc
    WHERE m.position = 0
),

occurrences AS (
    SELECT snippet_index, doc, text_length, width, term_length, position FROM substring_matches
    WHERE position IS DISTINCT FROM 0
    UNION ALL
    SELECT
        snippet_index, doc, text_length, width, term_length,
        strpos(normalised_text, nullif(regexp_extract(normalised_text, pattern), '')) AS position
    FROM pattern_requests
),

windows AS (
    SELECT
        snippet_index, doc,
        position IS NOT null AS is_found,
        -- A text that fits in `width` is never cut.
        if(
            text_length <= width,
            width,
            greatest(width // greatest(1, found_count), term_length + width // 7)
        ) AS window_width,
        greatest(1, least(
            coalesce(position - (window_width - term_length) // 2, 1), text_length - window_width
        )) AS window_start,
        window_start + window_width AS window_end
    FROM (
        SELECT *, count(position) OVER (PARTITION BY snippet_index) AS found_count FROM occurrences
    )
    WHERE position IS NOT null OR found_count = 0
),

-- Windows that overlap or nearly touch form one passage.
passage_starts AS (
    SELECT
        *,
        coalesce(window_start > 15 + max(window_end) OVER earlier_windows, true) AS is_passage_start
    FROM windows
    WINDOW earlier_windows AS (
        PARTITION BY snippet_index ORDER BY window_start
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
),

passage_bounds AS (
    SELECT
        snippet_index, doc, is_found,
        min(window_start) AS passage_start,
        max(window_end) AS passage_end
    FROM (
        SELECT
            *,
            countif(is_passage_start) OVER (PARTITION BY snippet_index ORDER BY window_start)
                AS passage_index
        FROM passage_starts
    )
    GROUP BY snippet_index, doc, is_found, passage_index
),

passages AS (
    SELECT
        b.snippet_index, b.is_found, b.passage_start,
        if(b.passage_start > 1, '…', '')
        || substr(d.text, b.passage_start, b.passage_end - b.passage_start)
        || if(b.passage_end < d.text_length, '…', '') AS text
    FROM passage_bounds AS b
    INNER JOIN texts AS d ON b.doc = d.doc
)

SELECT
    snippet_index,
    is_found,
    -- Collapse white space, then drop the partial word at each cut.
    replace(string_agg(
        regexp_replace(
            regexp_replace(
                trim(regexp_replace(text, '[\s\pZ]+', ' ', 'g')), '^…[!-~]{0,12} ', '…'
            ),
            ' [!-~]{0,12}…$', '…'
        ),
        ' ' ORDER BY passage_start
    ), '… …', ' … ') AS text
FROM passages
GROUP BY snippet_index, is_found;
