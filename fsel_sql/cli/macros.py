"""The command that prints the macros for a bare DuckDB shell."""

from typing import Any

import click

from fsel_sql.api.corpus import Corpus
from fsel_sql.cli.options import derive_options, drop_unset
from fsel_sql.tokens.settings import resolve_settings
lazy from fsel_sql.outputs.macro_script import build_macro_script

# The options of `load` that SQL can follow.
TOKEN_OPTIONS = ("tokenizer", "ngrams", "stop_words")


@click.command(
    "export-macros",
    params=[each for each in derive_options(Corpus.load) if each.name in TOKEN_OPTIONS],
)
def export_macros(**options: Any) -> None:
    """Print an SQL script of temporary macros, for `.read` in any DuckDB shell."""
    click.echo(build_macro_script(resolve_settings(None, **drop_unset(options))), nl=False)
