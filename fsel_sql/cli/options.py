"""Derive a command's options from the signature and docstring of the method that it calls."""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, get_origin

import click

from fsel_sql.api.parameters import describe_parameters, get_signature
from fsel_sql.api.training import Choices
from fsel_sql.core.arguments import list_member_types
from fsel_sql.core.errors import FLAG_NAMES


class CommaSeparated(click.ParamType):  # type: ignore[type-arg]
    """Several values between commas. A single value is passed on as itself."""

    def __init__(self, item_type: type) -> None:
        self._item_type = click.types.convert_type(item_type)
        self.name = f"{self._item_type.name},..."

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        items = [self._item_type.convert(part.strip(), param, ctx) for part in value.split(",")]
        return items if len(items) > 1 else items[0]


def derive_options(method: Callable[..., Any], exclude: Collection[str] = ()) -> list[click.Option]:
    """Return an option for each parameter that has a default."""
    descriptions, parameters = describe_parameters(method), get_signature(method).parameters
    # --format is the output's format where the method reads a source.
    flag_names = FLAG_NAMES if "encoding" in parameters else {}
    return [
        _create_option(parameter, flag_names.get(name, name), descriptions[name])
        for name, parameter in parameters.items()
        if parameter.default is not parameter.empty and name not in exclude
    ]


def drop_unset(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that were given. The others keep the method's defaults."""
    return {name: value for name, value in values.items() if value not in (None, ())}


def _create_option(parameter: inspect.Parameter, name: str, description: str) -> click.Option:
    members = list_member_types(parameter.annotation)
    types = {get_origin(member) or member for member in members}
    scalar_type = next(each for each in (str, int, float, bool) if each in types or each is bool)
    flag = "--" + name.replace("_", "-")
    flags, settings = (
        [flag, f"-{name}"] if len(name) == 1 else [flag],
        dict[str, Any](type=scalar_type),
    )
    if scalar_type is bool:
        flags, settings = [f"{flag}/--no-{flag[2:]}"], {"default": None}
    elif types & {Iterable, Sequence} and os.PathLike not in types:
        if get_origin(parameter.annotation) is Choices or scalar_type is not str:
            settings = {"type": CommaSeparated(scalar_type)}
        else:
            settings = {"multiple": True}
            description += " Repeat it for more."
    if parameter.default and scalar_type is not bool:
        description += f" [default: {parameter.default}]"
    return click.Option([*flags, parameter.name], help=description, **settings)
