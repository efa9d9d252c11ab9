-- Store the token rules that format 1 had built in, so that its databases keep their terms.
-- fsel_sql/tokens/rules.py describes the fields.
UPDATE main.fsel_database
SET
    token_settings = left(token_settings, -1)
    || ', "rules": {"compatibility_folds": "'
    || '０0|１1|２2|３3|４4|５5|６6|７7|８8|９9|'
    || 'ＡA|ＢB|ＣC|ＤD|ＥE|ＦF|ＧG|ＨH|ＩI|ＪJ|ＫK|ＬL|ＭM|'
    || 'ＮN|ＯO|ＰP|ＱQ|ＲR|ＳS|ＴT|ＵU|ＶV|ＷW|ＸX|ＹY|ＺZ|'
    || 'ａa|ｂb|ｃc|ｄd|ｅe|ｆf|ｇg|ｈh|ｉi|ｊj|ｋk|ｌl|ｍm|'
    || 'ｎn|ｏo|ｐp|ｑq|ｒr|ｓs|ｔt|ｕu|ｖv|ｗw|ｘx|ｙy|ｚz", '
    || '"ignored_pattern": "[^\\s\\S]", '  -- matches nothing
    || '"joiner_pattern": "([^\\s\\S])", '
    || '"variants": "", "canonical_forms": "", '
    || '"word_pattern": "[\\pL\\pN][\\pL\\pM\\pN]*", '
    || '"connector_contexts": [], '
    || '"emoji_pattern": "[^\\s\\S]", '
    || replace(
        '"script_pattern": ".*\\p{Han}.*|[#]+|[^#]+", ',
        '#',
        '\\p{Hiragana}\\p{Katakana}ー\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}'
    )
    || '"segments_as_simplified": false, "segments_only_han": false}}';
