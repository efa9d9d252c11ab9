-- What decides whether features='auto' adds n-grams, over the training documents.
SELECT
    coalesce(bool_or(d.is_counted), true) AS has_ready_counts,
    coalesce(sum(strlen(d.text)), 0)::BIGINT AS total_bytes,
    coalesce(avg(strlen(d.text)), 0) AS mean_bytes,
    count(*) FILTER (WHERE regexp_matches(left(d.text, 1000), main.fsel_character_scripts()))
    / greatest(count(*), 1) AS unspaced_fraction
FROM main.fsel_documents AS d
SEMI JOIN main.fsel_labels AS l ON d.doc = l.doc AND l.trains;
