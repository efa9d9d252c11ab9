-- The documents of ready counts in the columns of `stage_texts`, with a digest as their text.
WITH digests AS (
    SELECT id, md5(list((term, tf) ORDER BY term)::VARCHAR) AS digest
    FROM {{ summed_counts }}
    GROUP BY id
)

SELECT
    g.id,
    main.fsel_label_list(flatten(list(DISTINCT g.labels))) AS labels,
    g.is_test,
    g.is_validation,
    coalesce(d.digest, '') AS text,
    map()::MAP (VARCHAR, VARCHAR) AS extra,
    null::VARCHAR[] AS retained_labels
FROM {{ counts }} AS g
LEFT JOIN digests AS d ON g.id = d.id
GROUP BY g.id, g.is_test, g.is_validation, d.digest
ORDER BY g.id;
