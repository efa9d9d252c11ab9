SELECT
    main.fsel_validate_documents() IS null AS has_documents,
    list(m.model ORDER BY m.model) AS stale_models
FROM main.models AS m
WHERE m.stale;
