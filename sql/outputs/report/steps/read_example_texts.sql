-- The first $max_length characters of each example's text. The shortest texts, up to
-- $exact_character_count characters in all, have `is_exact`.
SELECT
    doc,
    text,
    sum(length(text)) OVER (ORDER BY length(text), doc) <= $exact_character_count AS is_exact
FROM (
    SELECT d.doc, left(d.text, $max_length) AS text
    FROM main.fsel_documents AS d
    SEMI JOIN {{ examples }} AS e ON d.doc = e.doc
);
