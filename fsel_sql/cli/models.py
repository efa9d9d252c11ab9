"""Commands that train, evaluate and apply models."""

from pathlib import Path
from typing import Any

import click
import pyarrow as pa

from fsel_sql.api.corpus import Corpus
from fsel_sql.api.model import Model
from fsel_sql.cli.commands import database_command, is_writable, mirror_method
from fsel_sql.cli.output import print_note

list_models = mirror_method(Corpus.list_models)
drop_model = mirror_method(Corpus.drop_model, writes=True)
suggest_merges = mirror_method(Model.suggest_merges, writes=is_writable)
select_for_labeling = mirror_method(Model.select_for_labeling, writes=is_writable)
explain = mirror_method(Model.explain)
similar = mirror_method(Model.similar)
suspect_labels = mirror_method(Model.suspect_labels, writes=is_writable)


@database_command(Corpus.train, writes=True, prints=False)
def train(corpus: Corpus, **values: Any) -> None:
    _print_model(corpus, corpus.train(**values))


@database_command(Corpus.tune, writes=True, prints=False)
def tune(corpus: Corpus, **values: Any) -> None:
    _print_model(corpus, corpus.tune(**values))


@database_command(Corpus.sweep, writes=True)
def sweep(corpus: Corpus, **values: Any) -> pa.Table:
    """Evaluate every combination of settings, such as --metric ig,chi2 --k 100,300."""
    return corpus.sweep(**values)


@database_command(Model.predict)
@click.argument("source", nargs=-1, required=True)
def predict(model: Model, source: tuple[str, ...], **values: Any) -> pa.Table:
    """Classify the rows of files, a directory, or - for standard input."""
    if "*" in values.get("keep", ()):
        values["keep"] = True
    return model.predict([Path(path) for path in source], **values)


def _may_cross_validate(db: Path, source: object = None, **_: object) -> bool:
    return source is None and is_writable(db)


@database_command(Corpus.compare_models, writes=_may_cross_validate)
@click.argument("a")
@click.argument("b")
@click.argument("source", nargs=-1)
def compare_models(corpus: Corpus, **values: Any) -> pa.Table:
    """Evaluate two models on the same documents, and list the predictions that differ."""
    comparison = corpus.compare_models(**values)
    print_note(comparison)
    return comparison.changed


@database_command(Corpus.merge_classes, writes=True, prints=False)
@click.argument("classes", nargs=-1, required=True)
@click.option("--into", required=True, help="The resulting class.")
def merge_classes(corpus: Corpus, **values: Any) -> None:
    print_note(f"Relabelled {corpus.merge_classes(**values):,} documents.")


@database_command(Model.evaluate, writes=_may_cross_validate)
@click.argument("source", nargs=-1)
@click.option(
    "--by",
    type=click.Choice(["model", "class", "confusion"]),
    help="What a row is. [default: class]",
)
def evaluate(model: Model, by: str = "class", **values: Any) -> pa.Table:
    evaluation = model.evaluate(**values)
    print_note(evaluation)
    if by == "model":
        figures = {k: v for k, v in vars(evaluation).items() if not isinstance(v, pa.Table)}
        return pa.Table.from_pylist([figures])
    return evaluation.per_class if by == "class" else evaluation.confusion


@database_command(Model.calibrate, writes=True, prints=False)
def calibrate(model: Model, **values: Any) -> None:
    model.calibrate(**values)
    print_note(f"Calibrated the model {model.name}.")


def _print_model(corpus: Corpus, model: Model) -> None:
    (row,) = corpus.sql("FROM models WHERE model = ?", [model.name]).to_pylist()
    print_note(f"Trained {model.name} on {row['docs']:,} documents and {row['terms']:,} terms.")
    print_note(row["settings"])
