-- A term's F where its score in a class that lacks it may depend on F, else 0.
-- Terms with equal df and this value share their absent scores, so few need computing.
CREATE MACRO main.fsel_profile_f(f, metric, basis) AS
CASE
    WHEN basis = 'df' AND list_contains(main.fsel_metrics_on_documents(), metric) THEN 0 ELSE f
END;
