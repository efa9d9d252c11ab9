-- The pattern of Thai, Lao, Myanmar, Khmer, kana and Han, which are written without spaces.
-- It lists ranges, so that Python and every export's engine read it alike.
CREATE MACRO main.fsel_character_scripts() AS '[ก-ໟက-႟ក-៩ぁ-ヿ㐀-鿿𠀀-𲎯]';
