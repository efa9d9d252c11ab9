-- For each example, the terms that most favour the predicted class (contribution above 0) and the
-- actual one (below 0). `final_examples` are those that the final model explains.
WITH singleton_terms AS (
    SELECT t.term
    FROM main.fsel_cube AS c
    INNER JOIN main.fsel_terms AS t ON c.term_id = t.term_id
    SEMI JOIN {{ contributions }} AS p ON t.term = p.term
    GROUP BY t.term
    HAVING sum(c.first_docs) = 1
),

-- The final model learned a singleton from the one document, so it had no part in a held-out score.
candidates AS (
    SELECT * FROM {{ contributions }} AS p
    WHERE p.contribution <> 0
        AND NOT (
            p.term IN (SELECT s.term FROM singleton_terms AS s)
            AND p.example_index IN (
                SELECT e.example_index FROM {{ final_examples }} AS e
                WHERE e.is_held_out
            )
        )
),

strongest AS MATERIALIZED (
    SELECT * FROM candidates
    QUALIFY
        row_number() OVER (
            PARTITION BY example_index, contribution > 0 ORDER BY abs(contribution) DESC, term ASC
        ) <= 4
        AND abs(contribution) >= 0.15 * max(abs(contribution)) OVER (PARTITION BY example_index)
)

SELECT example_index, left(main.spelling(term), 100) AS term, contribution FROM strongest;
