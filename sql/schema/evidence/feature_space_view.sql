-- One row per n from 1 to 20: how many terms are present somewhere.
CREATE VIEW main.feature_space AS
SELECT * FROM main.fsel_feature_space(null)
ORDER BY n;
