-- The harmonic mean of precision and recall.
CREATE MACRO main.fsel_f1(true_positives, predicted, actual) AS
main.fsel_ratio(2 * true_positives, predicted + actual);
