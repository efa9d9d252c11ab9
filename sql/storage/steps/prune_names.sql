-- Deletes the terms, classes and spellings that no document or model refers to.
DELETE FROM main.fsel_terms
WHERE term_id IN (
        SELECT t.term_id
        FROM main.fsel_terms AS t
        ANTI JOIN main.fsel_cube AS c ON t.term_id = c.term_id
        ANTI JOIN main.fsel_saved_terms AS s ON t.term_id = s.term_id
        ANTI JOIN main.fsel_postings AS p ON t.term_id = p.term_id
    );

DELETE FROM main.fsel_classes
WHERE class_id IN (
        SELECT c.class_id
        FROM main.fsel_classes AS c
        ANTI JOIN main.fsel_sizes AS z ON c.class_id = z.class_id
        ANTI JOIN main.fsel_saved_classes AS s ON c.class_id = s.class_id
        ANTI JOIN main.fsel_labels AS l ON c.class_id = l.class_id
    );

DELETE FROM main.fsel_spellings
WHERE word IN (
        SELECT s.word FROM main.fsel_spellings AS s
        GROUP BY s.word
        HAVING sum(s.occurrences) = 0
    );
