"""The errors that the product raises. Each message names the cause and the correction."""

import shlex
from collections.abc import Collection, Iterable
from contextvars import ContextVar

# Set by the `fsel` command, so that messages name options as its users type them.
is_command_line = ContextVar("is_command_line", default=False)
# Python parameters whose flag has another name, because --format is the output's format.
FLAG_NAMES = {"format": "source_format"}
NO_VALUE = object()


class Error(Exception):
    """Base of every error that fsel-sql raises."""


class SourceError(Error, ValueError):
    """The input cannot be read, or does not hold the requested columns."""


class UsageError(Error, ValueError):
    """A parameter has an invalid value, or the corpus is not in a state that allows the call."""


class DatabaseError(Error):
    """The database file cannot be opened or written."""


class InternalError(Error):
    """A statement of fsel-sql itself failed. This is a defect, not a mistake of the caller."""


def format_option(name: str, value: object = NO_VALUE) -> str:
    """Return an option in the caller's syntax: `header=False` or `--no-header`."""
    if not is_command_line.get():
        return name if value is NO_VALUE else f"{name}={value!r}"
    flag = FLAG_NAMES.get(name, name).replace("_", "-")
    if value is NO_VALUE or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    values = value if isinstance(value, list | tuple) else [value]
    return " ".join(f"--{flag} {shlex.quote(str(each))}" for each in values)


def format_values(values: Iterable[str]) -> str:
    """Return the distinct values, quoted and truncated, for an error message."""
    return ", ".join(f"{value!r:.60}" for value in dict.fromkeys(values))


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")


def check_names(names: Iterable[str], choices: Collection[str]) -> None:
    for name in names:
        check_choice("option", name, choices)
