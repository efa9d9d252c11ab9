SELECT * FROM main.fsel_passages($labelled);
