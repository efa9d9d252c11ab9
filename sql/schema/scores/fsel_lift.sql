-- A term's rate in a class divided by its rate in the corpus.
CREATE MACRO main.fsel_lift(a, t, with_term, in_class) AS a * t / (in_class * with_term);
