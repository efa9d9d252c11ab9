-- One row per document, with the other columns of its source.
CREATE VIEW main.documents AS
SELECT
    d.doc AS doc,
    d.id AS id,
    CASE
        WHEN l.doc IS null THEN 'unlabelled'
        WHEN l.trains THEN 'train'
        WHEN NOT l.trains THEN 'test'
        ELSE 'validation'
    END AS split,
    CASE WHEN NOT d.is_counted THEN d.text END AS text,
    lengths.tokens AS tokens{{ extra_columns }}
FROM main.fsel_require(main.fsel_validate_documents())
CROSS JOIN main.fsel_documents AS d
INNER JOIN main.fsel_lengths AS lengths ON d.doc = lengths.doc
LEFT JOIN main.fsel_labels AS l ON d.doc = l.doc AND l.is_first;
