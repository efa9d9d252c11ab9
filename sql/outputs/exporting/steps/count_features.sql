SELECT * FROM main.fsel_count_features('fsel_units');
