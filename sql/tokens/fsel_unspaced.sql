-- The scripts other than Han that are written without spaces, as character class contents.
CREATE MACRO main.fsel_unspaced() AS '\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}';
