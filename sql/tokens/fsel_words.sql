-- The words of a text, in order. Han characters are not segmented.
CREATE MACRO main.fsel_words(raw) AS
-- The lambda only names the runs: each use of fsel_runs would add milliseconds of planning.
list_transform(
    [main.fsel_runs(raw)],
    lambda fsel_text_runs: main.fsel_split_scripts(fsel_text_runs, fsel_text_runs::VARCHAR)
)[1];
