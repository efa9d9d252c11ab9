"""The command that does the whole job: load, train, evaluate, print terms and write a report."""

import re
from pathlib import Path
from typing import Any

import click
import pyarrow as pa

from fsel_sql.api.corpus import Corpus
from fsel_sql.cli.commands import FORMAT_OPTION, LIMIT_OPTIONS, pop_limits
from fsel_sql.cli.options import derive_options, drop_unset
from fsel_sql.cli.output import escape_unprintable, print_columns, print_note, print_table
lazy from fsel_sql.cli.analysis import Analysis

KEYWORD_OPTIONS = derive_options(Corpus.extract_keywords, ["source", "where"])


@click.command(
    params=[
        *derive_options(Corpus.load, ["replace"]),
        *KEYWORD_OPTIONS,
        FORMAT_OPTION,
        *LIMIT_OPTIONS,
    ]
)
@click.argument("source")
@click.option(
    "--output", type=click.Path(path_type=Path), help="The database; the report goes beside it."
)
@click.option("--n", "-n", type=int, help="Print top_terms at this threshold instead of keywords.")
def analyze(
    source: str, output: Path | None, n: int | None, output_format: str, **values: Any
) -> None:
    """Load, train, evaluate, print each class's keywords, and write a report."""
    limits = pop_limits(values)
    options: dict[str, Any] = {"k": 10} | drop_unset(
        {str(option.name): values.pop(str(option.name)) for option in KEYWORD_OPTIONS}
    )
    database_path = output or Path(f"{_derive_name(source)}.duckdb")
    analysis = Analysis(source, database_path, options, is_path_explicit=output is not None)
    with analysis.run(drop_unset(values), limits) as (corpus, load_report, evaluation):
        print_note(load_report)
        rows, heading = analysis.keywords, "keywords"
        if n is None and not rows.num_rows:
            print_note("No keyword is in three different texts of a class, so these are terms.")
            n = 1
        if n is not None:
            rows = corpus.top_terms(n=n, spelled=True, **options)
            heading = "terms" if n == 1 else f"terms, at n = {n}"
    if output_format == "table":
        _print_classes(rows, "keyword" if n is None else "term", heading, evaluation.per_class)
        click.echo(f"\n{evaluation}")
    else:
        print_table(rows, output_format)
        print_note(evaluation)
    print_note(f"The database is {database_path}, and the report is {analysis.report_path}.")


def _derive_name(source: str) -> str:
    name = re.sub(r"\.(gz|zst|bz2|xz|zip)$", "", Path(source).resolve().name)
    stem = name if Path(source).is_dir() else Path(name).stem
    return stem if source != "-" and not re.search(r"[*?\[]", stem) else "analysis"


def _print_classes(rows: pa.Table, column: str, heading: str, per_class: pa.Table) -> None:
    f1 = dict(zip(per_class["class"].to_pylist(), per_class["f1"].to_pylist(), strict=True))
    words: dict[str, list[str]] = {name: [] for name in f1}
    for name, word in zip(rows["class"].to_pylist(), rows[column].to_pylist(), strict=True):
        words.setdefault(name, []).append(word)
    names = sorted(words)
    columns = [
        ["class", *map(escape_unprintable, names)],
        ["F1", *(f"{100 * f1[name]:.1f}" if name in f1 else "" for name in names)],
        [heading, *(escape_unprintable(", ".join(words[name])) for name in names)],
    ]
    print_columns(columns, [False, True, False])
