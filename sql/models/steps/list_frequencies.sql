SELECT main.fsel_frequency($weighting, r.range) AS frequency FROM range(1, $max_count + 1) AS r;
