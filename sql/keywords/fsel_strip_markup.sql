-- Text without HTML tags, entities, URLs, host names and e-mail addresses. A block-level tag
-- becomes a line break, so that it ends a passage.
CREATE MACRO main.fsel_strip_markup(raw) AS
regexp_replace(
    regexp_replace(
        main.fsel_decode_entities(raw),
        '(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>'
        || '|</?(?:br|p|div|li|[uod]l|d[td]|t[rdh]|table|h[1-6r]|title|option)(?:\s[^<>]*|/)?>',
        chr(10),
        'g'
    ),
    '(?i)</?[a-z!][\w:-]*(?:\s[^<>]*|/)?>|&#?\w+;|&nbsp|\[/?(?:b|i|u|url|img|quote)(?:=[^\]]*)?\]'
    || '|(?:(?:https?|ftp)://|www\.)[!-~]+|<?[\w.+%$!=-]+@[\w-]+(?:\.[\w-]+)*>?'
    || '|(?:[\w-]+\.)+(?:com|org|edu|gov|mil|io|cn|uk|de|ca|au|[\w-]+\.net)\b(?:/[!-~]*)?',
    ' ',
    'g'
);
