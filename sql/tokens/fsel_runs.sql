-- The normalised runs of a text, in order: its words before any is split by script or segmented.
CREATE MACRO main.fsel_runs(raw) AS
regexp_extract_all(main.fsel_normalise(raw), {{ run_pattern }});
