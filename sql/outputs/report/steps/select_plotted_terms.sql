-- The terms to plot: the ranked ones, the keywords, and the $common_count most frequent.
SELECT term_id FROM {{ ranks }}
UNION
SELECT t.term_id FROM main.fsel_terms AS t SEMI JOIN {{ keywords }} AS k ON t.term = k.term
UNION
SELECT t.term_id
FROM main.fsel_spellings AS s
SEMI JOIN {{ keywords }} AS k ON s.word = k.term
INNER JOIN main.fsel_terms AS t ON s.stem = t.term
UNION
(
    SELECT term_id FROM main.fsel_cube
    WHERE term_id IS NOT null
    GROUP BY term_id
    ORDER BY sum(first_docs) DESC, term_id ASC
    LIMIT $common_count
);
