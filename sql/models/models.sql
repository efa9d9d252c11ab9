-- One row per model.
CREATE VIEW main.models AS
SELECT
    m.model AS model,
    unnest(main.fsel_config_columns(m.config)),
    (
        SELECT count(*) FROM main.fsel_saved_terms AS t
        WHERE t.model_id = m.model_id
    ) AS terms,
    -- A model trained on Spark lists no documents.
    coalesce(
        (
            SELECT nullif(count(*), 0) FROM main.fsel_saved_docs AS d
            WHERE d.model_id = m.model_id
        ),
        (
            SELECT sum(s.docs)::BIGINT FROM main.fsel_saved_classes AS s
            WHERE s.model_id = m.model_id
        )
    ) AS docs,
    m.is_multi_label AS multi_label,
    m.slope IS NOT null AS calibrated,
    main.fsel_is_stale(m, db) AS stale,
    m.trained_at AS trained_at
FROM main.fsel_saved_models AS m
CROSS JOIN main.fsel_database AS db
ORDER BY m.model;
