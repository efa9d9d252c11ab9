"""Stop word lists by language name.

The English and Chinese lists are the text files in this directory: the library's English list has
content words (`bill`, `computer`, `fire`), and its Chinese list has only single characters.
"""

from pathlib import Path

lazy import stop_words as stop_words_library

BUNDLED_LANGUAGES = ("english", "chinese")


def list_languages() -> list[str]:
    """Return the names that `get_stop_words` accepts, bundled languages first."""
    library_languages = set(stop_words_library.AVAILABLE_LANGUAGES) - set(BUNDLED_LANGUAGES)
    return [*BUNDLED_LANGUAGES, *sorted(library_languages)]


def get_stop_words(language: str) -> tuple[str, ...]:
    """Return the stop words of `language` as listed, before the token rules normalise them."""
    if language in BUNDLED_LANGUAGES:
        path = Path(__file__).with_name(f"{language}.txt")
        return tuple(path.read_text(encoding="utf-8").split())
    # The words of a multi-word entry need not be stop words on their own.
    return tuple(entry for entry in stop_words_library.get_stop_words(language) if " " not in entry)
