-- Whether a term is more frequent in a class than elsewhere: AD > BC.
CREATE MACRO main.fsel_favours(a, t, with_term, in_class) AS a * t > with_term * in_class;
