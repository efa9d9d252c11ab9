SELECT model, trained_at, classifier, docs, terms, calibrated, stale, settings FROM main.models
ORDER BY model;
