"""Plain character-by-character tokenisers, and readers of a corpus's term counts."""

import random
import unicodedata
from collections import Counter, defaultdict
from itertools import groupby
from string import ascii_lowercase, digits

from conftest import to_tuples

JOINER = "\u200d"
EMOJI, REGIONAL_INDICATORS = set("😀👍👩💻❤"), set("🇬🇧")
IGNORED = set("\xad\u200c\u2060\ufeff\ufe0f\u20e3\u064e\u0640🏽")
VARIANTS = str.maketrans("’ςά", "'σα")
CONSONANTS = set(ascii_lowercase) - set("aeiouhy")
FULL_WIDTH = {ord(c) + 0xFEE0: c for c in map(chr, range(33, 127)) if c.isalnum()}

# The reference tokenisers are defined for texts of these fragments.
FRAGMENTS = [
    *"aAbcCfZt019  _-''..,++##\t\n\r\0\x1f\x7f",
    *"éÉßẞİıΣςΆάЖжǅ²½Ⅷﬁ™٣אक한ＡｚＣ２＋＃．’’\u212a\u212b𝐀𐐀",
    *"\u0301\u0308\u0338\u0345\u093e",  # marks
    *"\xa0\x85\u200b\u2028\u3000\ufffd，—=<",
    *sorted(EMOJI | REGIONAL_INDICATORS | IGNORED),
    *(JOINER, f"{JOINER}😀", "c#", "c++", "n't", "1.5", "e\u0301", "\u1112\u1161\u11ab"),
    *("ไทย", "น้ำ", "すし", "カー", "か\u3099", "ﾊﾟ", "ｰ", "the", " the "),
]


def generate_texts(fragments, count, max_length=25):
    rng = random.Random(0)
    return ["".join(rng.choices(fragments, k=rng.randrange(max_length))) for _ in range(count)]


def normalise(text):
    def fold(character):
        if character in "½™，\xa0\u3000":
            return character
        return {"ß": "ss", "ẞ": "ss"}.get(character) or unicodedata.normalize("NFKC", character)

    visible = [fold(character) for character in text if character not in IGNORED]
    joined = "".join(
        character
        for character, following in zip(visible, [*visible[1:], ""], strict=False)
        if character != JOINER or following in EMOJI
    )
    return lower_characters(unicodedata.normalize("NFC", joined)).translate(VARIANTS)


def lower_characters(text):
    return "".join(character.lower()[0] for character in text)


def continues_word(word, character):
    category = unicodedata.category(character)[0]
    return category in "LN" or (category == "M" and bool(word))


def is_connector(word, character, following):
    previous, before_previous = word[-1:] or " ", word[-2:-1] or " "
    match character:
        case "'":
            return previous in ascii_lowercase and following in CONSONANTS
        case "." | ",":
            return previous in digits and following in digits
        case "+" if previous == "+":
            return before_previous in ascii_lowercase
        case "+":
            return previous in ascii_lowercase and following == "+"
        case "#":
            return previous in "cfj" and before_previous not in ascii_lowercase + digits + "'+"
    return False


def split_runs(text):
    text = normalise(text) + " "
    runs, word, index = [], "", 0
    while index < len(text):
        character, end = text[index], index + 1
        if continues_word(word, character) or is_connector(word, character, text[end : end + 1]):
            word += character
        else:
            if character in REGIONAL_INDICATORS and text[end] in REGIONAL_INDICATORS:
                end += 1
            while character in EMOJI and text[end] == JOINER:
                end += 2
            runs += [word, text[index:end] if character in EMOJI | REGIONAL_INDICATORS else ""]
            word = ""
        index = end
    return [run for run in runs if run]


def split_format_1_runs(text):
    runs = [""]
    for character in lower_characters(unicodedata.normalize("NFC", text.translate(FULL_WIDTH))):
        if continues_word(runs[-1], character):
            runs[-1] += character
        else:
            runs.append("")
    return [run for run in runs if run]


def list_scripts(run):
    """Return each character's script if that is written without spaces, else None."""
    scripts = []
    for character in run:
        name = unicodedata.name(character, "?").replace("HALFWIDTH KATAKANA LETTER", "KATAKANA")
        script = name.split()[0]
        if character == "ー":
            script = "HIRAGANA" if scripts[-1:] == ["HIRAGANA"] else "KATAKANA"
        scripts.append(script if script in ("HIRAGANA", "KATAKANA", "THAI") else None)
    return scripts


def split_words(text, is_format_1=False):
    words = []
    for run in split_format_1_runs(text) if is_format_1 else split_runs(text):
        scripts = map(bool, list_scripts(run)) if is_format_1 else list_scripts(run)
        for script, pairs in groupby(zip(scripts, run, strict=True), lambda pair: pair[0]):
            segment = "".join(character for _, character in pairs)
            words += (script and list_ngrams(segment, (2, 2), "")) or [segment]
    return words


def list_ngrams(tokens, ngrams, separator):
    return [
        separator.join(tokens[start : start + length])
        for length in range(ngrams[0], ngrams[1] + 1)
        for start in range(len(tokens) - length + 1)
    ]


def count_terms(text, tokenizer="words", ngrams=(1, 1), stop_words=()):
    if tokenizer == "chars":
        return Counter(ngram for run in split_runs(text) for ngram in list_ngrams(run, ngrams, ""))
    words = [word for word in split_words(text) if word not in stop_words]
    return Counter(list_ngrams(words, ngrams, " "))


def create_rows(texts, first_id=0):
    return [
        {"id": str(index), "label": "ab"[index % 2], "text": text}
        for index, text in enumerate(texts, first_id)
    ]


def read_stored_counts(corpus):
    """Return each document's stored term frequencies, by id."""
    query = "SELECT id, term, tf FROM term_counts JOIN documents USING (doc)"
    return group_counts(to_tuples(corpus.sql(query)))


def group_counts(rows):
    counts_by_id = defaultdict(Counter)
    for document_id, term, tf in rows:
        if term is not None:
            counts_by_id[document_id][term] += tf
    return counts_by_id
