-- A passage with # for what a template fills in: numbers, codes (T0042) and short quotations.
CREATE MACRO main.fsel_mask_variable_parts(passage) AS
regexp_replace(passage, '\b[A-Z]*\d(?:[\d,.]*\d)?|“[^”]{1,12}”', '#', 'g');
