-- The advice in an error for text that needs a tokeniser that only Python has.
CREATE MACRO main.fsel_python_hint() AS 'Use Python or the fsel command';
