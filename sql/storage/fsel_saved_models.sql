-- One row per model. The fsel_saved_ tables are snapshots: later loads do not change them.
CREATE TABLE main.fsel_saved_models (
    model_id INTEGER NOT NULL,
    model VARCHAR,
    classifier VARCHAR NOT NULL,
    weighting VARCHAR NOT NULL,
    config MAP (VARCHAR, VARCHAR) NOT NULL,  -- every argument of `train`
    is_multi_label BOOLEAN NOT NULL,
    max_neighbors INTEGER,  -- kNN: how many neighbours the vote may need
    slope DOUBLE,  -- from score to confidence, once calibrated
    shift DOUBLE,
    training_version BIGINT NOT NULL,
    trained_at TIMESTAMP,  -- UTC; NULL if trained in format 1. Tells a model from its replacement.
    has_redefined_metric BOOLEAN DEFAULT false,  -- a user metric of its config has changed since
    score_weight DOUBLE,  -- once calibrated: the weight of the best score in fsel_outlier_score
    outlier_quantiles DOUBLE[]  -- and that score's quantiles on held-out documents
);
