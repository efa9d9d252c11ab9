-- The input of extract_snippets: a row per example and deciding term, or with NULL if it has none.
SELECT e.example_index AS snippet_index, e.doc, t.term
FROM {{ examples }} AS e
LEFT JOIN {{ deciding_terms }} AS t ON e.example_index = t.example_index;
