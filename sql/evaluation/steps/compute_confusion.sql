SELECT actual, predicted, docs FROM main.fsel_confusion($outcomes)
ORDER BY actual, predicted;
