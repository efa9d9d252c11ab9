-- Adds the training documents of `changed` to the cube, or with sign -1 takes them out.
MERGE INTO main.fsel_cube AS kept
USING (SELECT * FROM main.fsel_cube_of_docs($changed)) AS delta
    ON kept.term_id IS NOT DISTINCT FROM delta.term_id
        AND kept.class_id = delta.class_id
        AND kept.tf = delta.tf
WHEN MATCHED AND kept.docs + $sign * delta.docs = 0 THEN DELETE
WHEN MATCHED THEN
    UPDATE
        SET
            docs = kept.docs + $sign * delta.docs,
            first_docs = kept.first_docs + $sign * delta.first_docs
WHEN NOT MATCHED THEN
    INSERT VALUES (delta.term_id, delta.class_id, delta.tf, delta.docs, delta.first_docs);

DELETE FROM main.fsel_sizes;

INSERT INTO main.fsel_sizes SELECT * FROM main.fsel_sizes_of('fsel_cube');

WITH changed_labels AS (
    SELECT l.trains FROM main.fsel_labels AS l SEMI JOIN {{ changed }} AS c ON l.doc = c.doc
)

UPDATE main.fsel_database
SET
    training_version = training_version + (
        SELECT count(*) FROM changed_labels
        WHERE trains
    ),
    labelled_version = labelled_version + (SELECT count(*) FROM changed_labels);

-- Stored keywords and passages quote the documents, and the views recompute them.
DELETE FROM main.fsel_keywords
WHERE training_version <> (SELECT db.training_version FROM main.fsel_database AS db);

DELETE FROM main.fsel_boilerplate
WHERE training_version <> (SELECT db.training_version FROM main.fsel_database AS db);
