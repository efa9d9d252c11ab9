-- No rows, in the columns of a source.
CREATE TABLE main.fsel_no_counts (term VARCHAR, class VARCHAR, doc INTEGER, tf INTEGER);
