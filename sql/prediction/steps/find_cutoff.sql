SELECT cutoff FROM main.fsel_confidence_cutoff($model, $min_confidence, $min_precision);
