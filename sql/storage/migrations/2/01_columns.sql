ALTER TABLE main.fsel_saved_models RENAME COLUMN recipe TO config;
ALTER TABLE main.fsel_saved_models RENAME COLUMN reach TO max_neighbors;
ALTER TABLE main.fsel_saved_models ADD COLUMN trained_at TIMESTAMP;
ALTER TABLE main.fsel_saved_models ADD COLUMN has_redefined_metric BOOLEAN DEFAULT false;
ALTER TABLE main.fsel_saved_models ADD COLUMN score_weight DOUBLE;
ALTER TABLE main.fsel_saved_models ADD COLUMN outlier_quantiles DOUBLE[];
ALTER TABLE main.fsel_sweeps RENAME COLUMN recipe TO config;
ALTER TABLE main.fsel_database ADD COLUMN analysed_source VARCHAR;
