"""What every public method does around its own work."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, cast

import pyarrow as pa

from fsel_sql.api.parameters import complete_docstring, get_signature
from fsel_sql.core.arguments import convert_argument
from fsel_sql.core.errors import UsageError, check_names
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.outputs import notebook
from fsel_sql.storage.store import Store


class StoreHandle:
    def __init__(self, store: Store) -> None:
        self._store = store


def check_arguments[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Raise a UsageError for an unknown option or a value of the wrong type."""

    @wraps(complete_docstring(function))
    def call(*positional: Any, **named: Any) -> Result:
        signature = get_signature(function)
        check_names(named, [name for name in signature.parameters if name != "self"])
        try:
            bound = signature.bind(*positional, **named)
        except TypeError as error:
            raise UsageError(f"{function.__name__}: {error}.") from None
        for name, value in list(bound.arguments.items()):
            parameter = signature.parameters[name]
            if value is None and parameter.default is not parameter.empty:
                bound.arguments[name] = parameter.default
            elif name != "self":
                bound.arguments[name] = convert_argument(name, value, parameter.annotation)
        return function(*bound.args, **bound.kwargs)

    return call


def public_method[Handle: StoreHandle, **Parameters, Result](
    method: Callable[Concatenate[Handle, Parameters], Result],
) -> Callable[Concatenate[Handle, Parameters], Result]:
    """Check the arguments, hold the store's lock, and translate DuckDB's errors."""
    checked_method: Callable[..., Result] = check_arguments(method)

    @wraps(checked_method)
    def call(self: Handle, /, *positional: Any, **named: Any) -> Result:
        with self._store.lock, translate_duckdb_errors():
            if self._store.is_closed:
                raise UsageError("The corpus is closed. Connect again.")
            result = checked_method(self, *positional, **named)
        if isinstance(result, pa.Table):
            return cast(Result, notebook.register_display(method.__name__, result))
        return result

    return call
