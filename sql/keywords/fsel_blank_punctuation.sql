-- The search text of normalised text: a space stands for each run of punctuation. "top-up" becomes
-- "top up", while "top, up" has two spaces and is no phrase. "won't" is no occurrence of "won".
CREATE MACRO main.fsel_blank_punctuation(normalised) AS
regexp_replace(
    replace(normalised, 'n''t', 'nt'),
    '[\x00-\x1f!-/:-@\[-`{-~\x{a0}-\x{bf}\x{2000}-\x{200b}\x{200e}-\x{206f}।،؛؟]+',
    ' ',
    'g'
);
