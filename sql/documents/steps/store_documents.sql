-- Stores the staged rows. A row's number is its rowid plus $doc_offset.
SELECT * FROM main.fsel_require(main.fsel_validate_documents());

INSERT INTO main.fsel_documents
SELECT rowid + $doc_offset AS doc, id, is_test, labels, $is_counted AS is_counted, text, extra
FROM {{ staged }};

INSERT INTO main.fsel_validation_docs
SELECT rowid + $doc_offset AS doc FROM {{ staged }}
WHERE is_validation;

INSERT INTO main.fsel_columns
SELECT ($names::VARCHAR[])[seen.ordinal] AS name, seen.value_type
FROM (
    SELECT DISTINCT
        v.ordinal, CASE WHEN v.cell <> '' THEN main.fsel_value_type(v.cell) END AS value_type
    FROM (
        SELECT DISTINCT
            unnest(map_values(extra)) AS cell, generate_subscripts(map_values(extra), 1) AS ordinal
        FROM {{ staged }}
    ) AS v
) AS seen
ORDER BY seen.ordinal;

UPDATE main.fsel_database SET
    next_doc = greatest(next_doc, (SELECT max(c.doc) + 1 FROM {{ changed }} AS c));
