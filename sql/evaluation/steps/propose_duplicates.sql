SELECT * FROM main.fsel_propose_duplicates($sketches, $first_band, $band_step);
