"""Build a command that opens a database, calls a method and prints the resulting table."""

import inspect
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click
import pyarrow as pa

from fsel_sql.api.corpus import connect
from fsel_sql.api.model import Model
from fsel_sql.api.parameters import get_signature
from fsel_sql.cli.options import derive_options, drop_unset
from fsel_sql.cli.output import FORMATS, print_table
from fsel_sql.core.errors import DatabaseError

type Function = Callable[..., Any]

LIMIT_OPTIONS = derive_options(connect, exclude=("path", "read_only"))
FORMAT_OPTION = click.Option(
    ["--format", "output_format"], type=click.Choice(FORMATS), default="table"
)
MODEL_OPTION = click.Option(["--model"], help="The model's name. [default: default]")


def database_command(
    method: Function,
    name: str | None = None,
    *,
    exclude: Collection[str] = (),
    writes: bool | Callable[..., bool] = False,
    creates: bool = False,
    prints: bool = True,
) -> Callable[[Function], click.Command]:
    """Make `function(target, ...)` the command `fsel NAME DB ...`, with the options of `method`.

    `target` is the corpus, or for a method of Model the model that --model names. Arguments and
    further options are declared on `function` with click's decorators.
    """
    is_model_method = getattr(Model, method.__name__, None) is method

    def decorate(function: Function) -> click.Command:
        def run_command(db: Path, output_format: str = "table", **values: Any) -> None:
            limits, values = pop_limits(values), drop_unset(values)
            if not creates and not db.exists():
                raise DatabaseError(f"There is no database {db}. Create one with fsel load.")
            is_write = writes(db, **values) if callable(writes) else writes
            with connect(db, read_only=not is_write, **limits) as corpus:
                target = corpus.model(values.pop("model", "default")) if is_model_method else corpus
                rows = function(target, **values)
            if isinstance(rows, pa.Table):
                print_table(rows, output_format)

        declared = vars(function).pop("__click_params__", [])[::-1]
        parameters = [
            click.Argument(["db"], type=click.Path(path_type=Path)),
            *declared,
            *[MODEL_OPTION] * is_model_method,
            *derive_options(method, [*exclude, *(parameter.name for parameter in declared)]),
            *[FORMAT_OPTION] * prints,
            *LIMIT_OPTIONS,
        ]
        summary = (inspect.getdoc(function) or inspect.getdoc(method) or "").partition("\n\n")[0]
        command_name = name or method.__name__.replace("_", "-")
        return click.Command(command_name, callback=run_command, params=parameters, help=summary)

    return decorate


def mirror_method(
    method: Function, name: str | None = None, *, writes: bool | Callable[..., bool] = False
) -> click.Command:
    """Return the command that only calls `method`. Its required parameters become arguments."""

    def call_method(target: object, **values: Any) -> object:
        return method(target, **values)

    signature = get_signature(method)
    for parameter in list(signature.parameters.values())[:0:-1]:
        if parameter.default is parameter.empty:
            callback = read_stdin_argument if parameter.name == "text" else None
            click.argument(parameter.name, callback=callback)(call_method)
    prints = signature.return_annotation is pa.Table
    return database_command(method, name, writes=writes, prints=prints)(call_method)


def pop_limits(values: dict[str, Any]) -> dict[str, Any]:
    return {str(option.name): values.pop(str(option.name)) for option in LIMIT_OPTIONS}


def read_stdin_argument(_context: click.Context, _parameter: click.Parameter, value: str) -> str:
    return sys.stdin.read() if value == "-" else value


def is_writable(db: Path, **_: object) -> bool:
    """For commands that store a cross-validation if they can, and often need none."""
    try:
        connect(db).close()
    except DatabaseError:
        return False
    return True
