-- One row per sweep cell and fold.
CREATE TABLE main.fsel_sweeps (
    cell VARCHAR NOT NULL,  -- a digest of the config, folds, seed and labelled_version
    config MAP (VARCHAR, VARCHAR) NOT NULL,
    folds INTEGER,  -- NULL on the test split
    seed INTEGER NOT NULL,
    labelled_version BIGINT NOT NULL,
    fold INTEGER,
    terms INTEGER NOT NULL,
    accuracy DOUBLE NOT NULL,
    micro_f1 DOUBLE NOT NULL,
    macro_f1 DOUBLE NOT NULL
);
