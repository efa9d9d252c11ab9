-- Digests of the documents alone, and of the documents with the way they are counted.
SELECT
    bit_xor(md5_number(
        concat_ws('|', id, is_test, loaded_labels, main.fsel_nonempty_entries(extra), hash(text))
    ))::VARCHAR AS documents_digest,
    -- Without the token rules, which a migration adds and no option sets.
    md5(concat(
        (
            SELECT regexp_replace(db.token_settings, ', "rules": \{.*', '}')
            FROM main.fsel_database AS db
        ),
        documents_digest
    )) AS digest
FROM main.fsel_documents;
