SELECT * FROM main.fsel_keyword_labels(null);
