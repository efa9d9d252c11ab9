"""Commands that write a corpus or model out for other programs."""

from pathlib import Path
from typing import Any

import click

from fsel_sql.api.corpus import Corpus
from fsel_sql.api.model import Model
from fsel_sql.cli.commands import database_command, is_writable
from fsel_sql.cli.output import print_note

output_argument = click.argument("out", type=click.Path(path_type=Path))


@database_command(Corpus.report, writes=is_writable, prints=False)
@output_argument
def report(corpus: Corpus, out: Path, **values: Any) -> None:
    corpus.report(out, **values)
    print_note(f"Wrote {out}.")


@database_command(Corpus.publish, writes=is_writable, prints=False)
@output_argument
def publish(corpus: Corpus, out: Path, **values: Any) -> None:
    corpus.publish(out, **values)
    print_note(f"Published {out}.")


@database_command(Model.export, prints=False)
@output_argument
def export(model: Model, out: Path, **values: Any) -> None:
    print_note(model.export(out, **values))
