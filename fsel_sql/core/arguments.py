"""Check arguments against their parameters' type annotations."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from numbers import Real
from typing import Any, TypeAliasType, Union, get_args, get_origin

from fsel_sql.core.errors import UsageError, format_option

TYPE_DESCRIPTIONS = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "a string",
    os.PathLike: "a path",
    Mapping: "a mapping",
    Sequence: "a list",
    Iterable: "a list",
}


@cache
def list_member_types(annotation: Any) -> list[Any]:
    """Return the members of a union, with aliases expanded."""
    if isinstance(annotation, TypeAliasType):
        return list_member_types(annotation.__value__)
    if isinstance(alias := get_origin(annotation), TypeAliasType):
        return list_member_types(alias.__value__[get_args(annotation)])
    if get_origin(annotation) is Union:
        return [each for member in get_args(annotation) for each in list_member_types(member)]
    return [annotation]


def convert_argument(name: str, value: Any, annotation: Any) -> Any:
    """Return `value` as the annotated type: NumPy scalars become Python's, iterables lists."""
    if annotation in (object, Any):
        return value
    if getattr(value, "shape", None) == ():
        value = value.item()
    members = list_member_types(annotation)
    for member in members:
        expected_type = get_origin(member) or member
        if expected_type in (int, float):
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if is_number and (expected_type is float or value % 1 == 0):
                return expected_type(value)
        elif expected_type is bool:
            if isinstance(value, int) and value in (0, 1):
                return bool(value)
        elif expected_type in (Sequence, Iterable):
            if isinstance(value, Iterable) and not isinstance(value, str | bytes):
                return [convert_argument(name, each, get_args(member)[0]) for each in value]
        elif expected_type is Mapping and hasattr(value, "items"):  # a pandas Series too
            return dict(value.items())
        elif isinstance(value, expected_type):
            return value
    types = [get_origin(member) or member for member in members if member is not type(None)]
    expected = dict.fromkeys(TYPE_DESCRIPTIONS.get(each, f"a {each.__name__}") for each in types)
    raise UsageError(f"{format_option(name)} must be {' or '.join(expected)}, not {value!r:.60}.")
