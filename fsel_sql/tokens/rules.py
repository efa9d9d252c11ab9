"""The token rules as data. A database stores its own, so its terms do not change with a release.

Patterns are in RE2 syntax. sql/tokens applies them in the order of the fields of `TokenRules`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

HAN_PATTERN = r"\p{Han}"  # main.fsel_han()
RE2_ESCAPE = r"\x{{{:x}}}"
FULL_WIDTH_OFFSET = 0xFEE0

# The following constants are the contents of character classes.
EMOJI = (
    r"\x{231a}\x{231b}\x{23e9}-\x{23fa}\x{2600}-\x{2767}\x{2795}-\x{27bf}\x{2b05}-\x{2b07}"
    r"\x{2b50}\x{2b55}\x{1f004}\x{1f0cf}\x{1f170}\x{1f171}\x{1f17e}\x{1f17f}\x{1f18e}"
    r"\x{1f191}-\x{1f19a}\x{1f300}-\x{1f3fa}\x{1f400}-\x{1f64f}\x{1f680}-\x{1f6ff}"
    r"\x{1f7e0}-\x{1f7f0}\x{1f90c}-\x{1f9ff}\x{1fa70}-\x{1faff}"
)
REGIONAL_INDICATORS = r"\x{1f1e6}-\x{1f1ff}"
ZERO_WIDTH_JOINER = r"\x{200d}"
IGNORED_CHARACTERS = (
    # Default-ignorable code points, except U+200B, which separates words, and U+200D.
    r"\x{ad}\x{34f}\x{61c}\x{115f}\x{1160}\x{17b4}\x{17b5}\x{180b}-\x{180f}\x{200c}\x{200e}\x{200f}"
    r"\x{202a}-\x{202e}\x{2060}-\x{206f}\x{3164}\x{fe00}-\x{fe0f}\x{feff}\x{ffa0}\x{e0000}-\x{e01ef}"
    # Optional Hebrew and Arabic vowel marks, and the tatweel.
    r"\x{591}-\x{5bd}\x{5bf}\x{5c1}\x{5c2}\x{5c4}\x{5c5}\x{5c7}\x{640}\x{64b}-\x{652}\x{670}"
    # The keycap and skin tones.
    r"\x{20e3}\x{1f3fb}-\x{1f3ff}"
)
SOUTHEAST_ASIAN_SCRIPTS = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED_SCRIPTS = r"\p{Hiragana}\p{Katakana}ー" + SOUTHEAST_ASIAN_SCRIPTS  # main.fsel_unspaced()
# English contractions continue with one of these. Elisions (l'eau, d'habitude) do not.
CONSONANTS = "bcdfgj-np-tv-xz"

# Blocks with compatibility forms of letters and digits. Hangul jamo and CJK squares are left out.
COMPATIBILITY_BLOCKS = (
    range(0xA0, 0x2200),
    range(0x2460, 0x2500),
    range(0x2C7C, 0x2C7E),
    range(0x2E80, 0x2FE0),
    range(0xFB00, 0xFFA0),
    range(0x1D400, 0x1D800),
)


class ConnectorContext(NamedTuple):
    """A context in which an ASCII punctuation character is part of a run.

    `before` and `after` are sequences of ASCII character classes. They restate `word_pattern` for
    array code and for exports. Connectors are tested in order of first appearance, and one that
    has failed counts as a space from then on.
    """

    before: str
    connector: str
    after: str


@dataclass(frozen=True)
class TokenRules:
    compatibility_folds: str  # entries separated by "|": a character, then its replacement
    ignored_pattern: str  # each match is deleted
    joiner_pattern: str  # each match is replaced by its first group
    variants: str  # after NFC and lower-casing, translated to `canonical_forms`
    canonical_forms: str
    word_pattern: str  # a run is a match of this or of `emoji_pattern`
    connector_contexts: tuple[ConnectorContext, ...]
    emoji_pattern: str
    script_pattern: str  # splits a run that has characters of UNSPACED_SCRIPTS
    segments_as_simplified: bool  # segment traditional Chinese by its simplified spelling
    segments_only_han: bool  # drop the segmenter's boundaries between two non-Han characters

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        contexts = tuple(ConnectorContext(*context) for context in fields["connector_contexts"])
        return cls(**{**fields, "connector_contexts": contexts})

    @cached_property
    def connectors(self) -> dict[str, list[ConnectorContext]]:
        """The contexts of each connector, in the order in which connectors are tested."""
        contexts_by_connector: dict[str, list[ConnectorContext]] = {}
        for context in self.connector_contexts:
            contexts_by_connector.setdefault(context.connector, []).append(context)
        return contexts_by_connector

    @cached_property
    def separator_patterns(self) -> list[str]:
        """For each connector, a lookaround pattern of the occurrences that separate runs."""
        return list(map(_format_separator_pattern, self.connectors.values()))

    @cached_property
    def sql_constants(self) -> dict[str, str]:
        """The values of the placeholders in sql/tokens."""
        folded_code_points = [ord(entry[0]) for entry in self.compatibility_folds.split("|")]
        folded_class = format_character_class(folded_code_points)
        return {
            "ignored_pattern": self.ignored_pattern,
            "joiner_pattern": self.joiner_pattern,
            "compatibility_pattern": f"[{folded_class}]",
            "compatibility_folds": self.compatibility_folds,
            "variants": self.variants,
            "canonical_forms": self.canonical_forms,
            "run_pattern": f"{self.word_pattern}|{self.emoji_pattern}",
            "script_pattern": self.script_pattern,
        }


@cache
def build_default_rules() -> TokenRules:
    """Return the rules of a new database."""
    ascii_unit = rf"(?:[a-z](?:'[{CONSONANTS}])*(?:\+\+)?|[0-9](?:[.,][0-9])*)"
    ascii_word = f"(?:[cfj]#)+{ascii_unit}*|{ascii_unit}+"
    return TokenRules(
        compatibility_folds=_build_compatibility_folds(),
        ignored_pattern=f"[{IGNORED_CHARACTERS}]",
        joiner_pattern=f"({ZERO_WIDTH_JOINER}[{EMOJI}])|{ZERO_WIDTH_JOINER}",
        # Upper-case Greek has no final sigma and no tonos.
        variants="’‘ʼ´ςάέήίόύώΐΰ",
        canonical_forms="''''σαεηιουωϊϋ",
        # A mark cannot start a run: after a separator it would be an invisible term.
        word_pattern=rf"(?:{ascii_word}|[\pL\pN])(?:{ascii_word}|[\pL\pM\pN])*",
        connector_contexts=(
            ConnectorContext("[a-z]", "'", f"[{CONSONANTS}]"),
            ConnectorContext("[0-9]", ".", "[0-9]"),
            ConnectorContext("[0-9]", ",", "[0-9]"),
            ConnectorContext("[a-z]", "+", "[+]"),
            ConnectorContext("[a-z][+]", "+", ""),
            ConnectorContext("[^a-z0-9'.,+][cfj]", "#", ""),
        ),
        emoji_pattern=f"[{REGIONAL_INDICATORS}]{{1,2}}|[{EMOJI}](?:{ZERO_WIDTH_JOINER}[{EMOJI}])*",
        script_pattern=(
            r"\p{Hiragana}[\p{Hiragana}ー]*|[\p{Katakana}ー]+"
            f"|[{SOUTHEAST_ASIAN_SCRIPTS}]+|[^{UNSPACED_SCRIPTS}]+"
        ),
        segments_as_simplified=True,
        segments_only_han=True,
    )


def format_character_class(code_points: Iterable[int]) -> str:
    """Return the contents of a character class, as ranges of escaped code points."""
    members = set(code_points)
    firsts = sorted(member for member in members if member - 1 not in members)
    lasts = sorted(member for member in members if member + 1 not in members)
    return "".join(
        "-".join(map(RE2_ESCAPE.format, sorted(set(bounds))))
        for bounds in zip(firsts, lasts, strict=True)
    )


def convert_escapes(pattern: str, escape_format: str) -> str:
    """Rewrite the code point escapes of an RE2 `pattern` for another regular expression engine."""
    return re.sub(r"\\x\{(\w+)\}", lambda match: escape_format.format(int(match[1], 16)), pattern)


def _format_separator_pattern(contexts: list[ConnectorContext]) -> str:
    before, connector, after = contexts[0]
    if len(contexts) == 1 and before.count("[") == 1:
        # After each match, PostgreSQL rescans the text for any lookbehind of several characters.
        return f"(?<!{before})[{connector}]|[{connector}](?!{after})"
    alternatives = (f"(?<={context.before}[{connector}]){context.after}" for context in contexts)
    return f"[{connector}](?!{'|'.join(alternatives)})"


def _build_compatibility_folds() -> str:
    """Tabulate NFKC for letters and digits, as DuckDB has only NFC."""
    ignored = re.compile(f"[{convert_escapes(IGNORED_CHARACTERS, r'\U{:08x}')}]")
    folds = {"ß": "ss", "ẞ": "SS"} | {chr(ord(c) + FULL_WIDTH_OFFSET): c for c in "'.+#"}
    for character in filter(unicodedata.decomposition, map(chr, chain(*COMPATIBILITY_BLOCKS))):
        folded = unicodedata.normalize("NFKC", character)
        # A symbol folds only to one letter (radicals, circled letters): ™ would extend a word.
        is_foldable = character.isalnum() or (len(folded) == 1 and folded.isalpha())
        is_fraction = "\N{FRACTION SLASH}" in folded
        if is_foldable and not is_fraction and folded != unicodedata.normalize("NFC", character):
            folds[character] = ignored.sub("", folded)
    return "|".join(key + folded for key, folded in folds.items() if folded.strip())
