-- Each staged row's identity. Its digest is md5 of text_digest, its labels and digest_suffix.
SELECT
    id,
    md5(text) AS text_digest,
    concat_ws('|', is_test, main.fsel_nonempty_entries(extra)) AS digest_suffix,
    CASE WHEN text <> '' THEN (hash(text) >> 1)::BIGINT END AS text_hash,
    is_test,
    is_validation
FROM {{ staged }};
