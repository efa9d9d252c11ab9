-- Whether keywords need words counted from the texts, as the stored terms are not plain words.
CREATE MACRO main.fsel_recounts_words() AS
main.fsel_validate_documents() IS null AND (
    main.fsel_settings().tokenizer = 'chars'
    OR main.fsel_settings().stems
    OR main.fsel_settings().min_ngram_length > 1
    OR len(main.fsel_settings().stop_words) > 0
);
