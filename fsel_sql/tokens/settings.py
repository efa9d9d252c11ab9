"""The tokeniser settings that a database stores."""

import json
import os
import string
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
lazy import Stemmer

from fsel_sql.core.errors import SourceError, UsageError, check_choice, format_option
from fsel_sql.core.files import is_database_file
from fsel_sql.sources.encoding import decode_stream
from fsel_sql.tokens.rule_engine import get_rule_engine
from fsel_sql.tokens.rules import TokenRules, build_default_rules
from fsel_sql.tokens.stop_words import get_stop_words, list_languages
from fsel_sql.tokens.traditional import add_traditional_spellings

TOKENIZERS = ("words", "jieba", "chars")
MAX_NGRAM_LENGTH = 8

type Lines = str | os.PathLike[str] | Iterable[str]  # a file's path, or its lines


@dataclass(frozen=True)
class TokenSettings:
    tokenizer: str = "words"
    ngrams: tuple[int, ...] = (1, 1)
    stop_words: tuple[str, ...] = ()
    stem: str = ""  # a Snowball language
    user_dict: tuple[str, ...] = ()  # "word" or "word frequency"
    html: bool = False
    rules: TokenRules = field(default_factory=build_default_rules, repr=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in json.loads(text).items()
        }
        return cls(rules=TokenRules.from_dict(values.pop("rules")), **values)

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def get_sql_constants(self) -> dict[str, object]:
        """Return the values of the placeholders in sql/tokens."""
        settings = {
            "tokenizer": self.tokenizer,
            "min_ngram_length": self.ngrams[0],
            "max_ngram_length": self.ngrams[1],
            "stop_words": self.stop_words,
            "stems": bool(self.stem),
            "html": self.html,
        }
        return {"settings": settings, **self.rules.sql_constants}


def resolve_settings(
    stored: TokenSettings | None,
    tokenizer: str | None = None,
    ngrams: int | Sequence[int] | None = None,
    stop_words: Lines | None = None,
    stem: bool | str | None = None,
    user_dict: Lines | None = None,
    html: bool | None = None,
) -> TokenSettings:
    """Return the settings that a load requests. They must equal `stored`, if that is not None."""
    check_choice("tokenizer", tokenizer or "words", TOKENIZERS)
    base = stored or TokenSettings(ngrams=(1, 2) if tokenizer == "chars" else (1, 1))
    options: dict[str, Any] = {
        "tokenizer": tokenizer,
        "ngrams": None if ngrams is None else _parse_ngrams(ngrams),
        "stop_words": None if stop_words is None else _parse_stop_words(stop_words, base.rules),
        "stem": None if stem is None else _parse_stem_language(stem),
        "user_dict": None if user_dict is None else _parse_user_dict(user_dict, base.rules),
        "html": html,
    }
    options = {name: value for name, value in options.items() if value is not None}
    for name, value in options.items():
        if stored and value != getattr(stored, name):
            raise UsageError(
                f"This database counts terms with {name}={getattr(stored, name)!r:.60}, which its "
                f"first load fixed. Omit {format_option(name)}, or load into a new file."
            )
    settings = replace(base, **options)
    if settings.tokenizer == "chars" and (
        settings.stop_words or settings.stem or settings.user_dict
    ):
        names = ", ".join(map(format_option, ("stop_words", "stem", "user_dict")))
        raise UsageError(f"{names} do not apply to {format_option('tokenizer', 'chars')}.")
    return settings


def _parse_ngrams(ngrams: int | Sequence[int]) -> tuple[int, ...]:
    lengths = tuple(ngrams) if isinstance(ngrams, Sequence) else (1, ngrams)
    is_integer_pair = len(lengths) == 2 and all(isinstance(length, int) for length in lengths)
    if not (is_integer_pair and 1 <= lengths[0] <= lengths[1] <= MAX_NGRAM_LENGTH):
        raise UsageError(
            f"{format_option('ngrams')} must be a minimum and a maximum length from 1 to "
            f"{MAX_NGRAM_LENGTH}, such as 1 and 2, not {ngrams!r}."
        )
    return lengths


def _parse_stem_language(stem: bool | str) -> str:
    if isinstance(stem, bool):
        return "english" if stem else ""
    check_choice("language to stem", stem.lower(), Stemmer.algorithms())
    return stem.lower()


def _parse_stop_words(stop_words: Lines, rules: TokenRules) -> tuple[str, ...]:
    """`stop_words` may also be comma-separated language names."""
    languages = list_languages()
    if isinstance(stop_words, str):
        names = stop_words.lower().replace(" ", "").split(",")
        if set(names) <= set(languages):
            stop_words = [word for name in names for word in get_stop_words(name)]
            if "chinese" in names and rules.segments_as_simplified:
                stop_words = add_traditional_spellings(stop_words)
    usage = f"{format_option('stop_words')} takes a file of words, or: {', '.join(languages)}"
    lines = _read_lines(stop_words, usage)
    return tuple(sorted({word for words in _split_words(lines, rules) for word in words}))


def _parse_user_dict(user_dict: Lines, rules: TokenRules) -> tuple[str, ...]:
    """Lines are in jieba's format: a word, an optional frequency and an optional tag."""
    lines = _read_lines(user_dict, f"{format_option('user_dict')} takes a file of words")
    entries = [entry for line in lines if (entry := line.split())]
    parsed_entries = set()
    for entry, words in zip(entries, _split_words([e[0] for e in entries], rules), strict=True):
        if len(words) != 1 or _loses_characters(entry[0], words[0]):
            raise UsageError(
                f"The {format_option('user_dict')} entry {entry[0]!r} is tokenised as {words} "
                "before the dictionary applies. An entry must be one run of letters and digits."
            )
        parsed_entries.add(" ".join(words + [part for part in entry[1:2] if part.isdecimal()]))
    return tuple(sorted(parsed_entries))


def _loses_characters(entry: str, word: str) -> bool:
    """Return whether `word` lacks ASCII punctuation of `entry`, as `net` does of `.NET`."""
    return any(character in string.punctuation for character in set(entry) - set(word))


def _split_words(lines: list[str], rules: TokenRules) -> list[list[str]]:
    chunks = get_rule_engine(rules).split_chunks(pa.array(lines, pa.string()), keep_runs=False)
    return [words.split() for words in chunks.to_pylist()]


def _read_lines(lines: Lines, usage: str) -> list[str]:
    if not isinstance(lines, str | os.PathLike):
        return list(lines)
    # Closing any descriptor of an open database would release this process's lock on it.
    if is_database_file(path := Path(lines).expanduser()):
        raise SourceError(f"{lines} is a DuckDB database. {usage}.")
    try:
        with path.open("rb") as file:
            return decode_stream(file, None, []).read().splitlines()
    except OSError as error:
        raise SourceError(f"Cannot read {lines}: {error.strerror}. {usage}.") from error
    except SourceError as error:  # its advice is the option `encoding`, which is for documents
        raise SourceError(f"Cannot detect the encoding of {lines}. Save it as UTF-8.") from error
