"""The label normaliser: from the cells of a source or of `relabel` to lists of class names."""

import ast
import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from fsel_sql.core.errors import SourceError, format_option, format_values
from fsel_sql.sources.columns import COPY_NUMBER

type Cells = Sequence[str | None]  # the label cells of one row, or the items of its list

SEPARATORS = ",;|#/、， "
TRUE_VALUES = frozenset({"1", "1.0", "true", "True", "TRUE"})
BINARY_VALUES = TRUE_VALUES | {"0", "0.0", "false", "False", "FALSE"}
NESTED_OBJECT = re.compile(r"""[\['"]*\{\s*\\?['"][^'"]*['"]\s*:""")
WHOLE_FLOAT = re.compile(r"^(-?(?:0|[1-9]\d*))\.0+$")
FRACTION = re.compile(r"-?\d*\.\d*[1-9]\d*(e-\d+)?")
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
LIST_ITEM = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d*)?)"""
# As Python, NumPy and JSON print a list, a set or a tuple. `(1)` and `[URGENT]` are names.
PRINTED_LIST = re.compile(rf"(?:[\[{{]|\((?=.*,)|set\()\s*(?:{LIST_ITEM}[,\s]*)*+[\]}})]")
BRACKETED = re.compile(r"\[.*\]|\{.*\}")


class NestedLabelError(SourceError):
    """A label cell holds an object."""


@dataclass(frozen=True)
class LabelFormat:
    columns: Sequence[str] = ()
    class_names: Sequence[str] = ()  # by label number, where the source has them
    separator: str | None = None  # None infers one, and "" never splits a cell


def normalize_labels(
    rows: Sequence[Cells], label_format: LabelFormat, classes: Collection[str], notes: list[str]
) -> list[list[str]]:
    """Return each row's sorted class names.

    Args:
        rows: The distinct rows of a source, since several rules compare them.
        label_format: What is known of the label columns.
        classes: The corpus's classes. A cell that is one of them is never parsed or respelled.
        notes: Receives a line for each inference.
    """
    classes = set(classes)
    items = [[(cell or "").strip() for cell in row] for row in rows]
    if names := _find_indicator_names(items, label_format.columns):
        option = format_option("label", label_format.columns[0])
        notes.append(f"Each 0/1 label column is a class; {option} makes 0 and 1 the classes.")
        return _spell_names([_select_names(names, row) for row in items], classes, notes)
    items = _parse_lists(items, classes)
    if _are_vectors(items, len(classes)):
        notes.append("The labels are 0/1 vectors: each index is a class.")
        names = label_format.class_names or [*map(str, range(max(map(len, items))))]
        items = [_select_names(names, row) for row in items]
    elif label_format.class_names:
        notes.append("The class names are from the source's metadata, and -1 is no label.")
        by_number = {str(i): name for i, name in enumerate(label_format.class_names)} | {"-1": ""}
        items = [[by_number.get(item, item) for item in row] for row in items]
    else:
        items = _split_cells(items, label_format.separator, classes, notes)
    return _spell_names(items, classes, notes)


def get_name_key(name: str) -> str:
    """Return what the spellings of one class have in common. Letter case is significant."""
    name = " ".join(INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).split())
    return WHOLE_FLOAT.sub(r"\1", name)


def _find_indicator_names(rows: list[list[str]], columns: Sequence[str]) -> Sequence[str]:
    if len({COPY_NUMBER.sub("", column) for column in columns}) < 2:
        return ()
    if not all(len(row) == len(columns) and {*row} - {""} <= BINARY_VALUES for row in rows):
        return ()
    prefix = columns[0][: columns[0].find(".") + 1]  # `cats.` in spaCy's `cats.BILLING`
    is_shared = all(column.startswith(prefix) for column in columns)
    return [column.removeprefix(prefix) for column in columns] if is_shared else columns


def _select_names(names: Sequence[str], indicators: list[str]) -> list[str]:
    return [name for name, value in zip(names, indicators, strict=False) if value in TRUE_VALUES]


def _parse_lists(rows: list[list[str]], classes: set[str]) -> list[list[str]]:
    cells = {cell for row in rows for cell in row if cell} - classes
    if nested := min(filter(NESTED_OBJECT.match, cells), default=None):
        raise NestedLabelError(f"A label must be a name, not an object such as {nested:.60}")
    # DuckDB and PostgreSQL print a list without quotes.
    is_unquoted = all(map(BRACKETED.fullmatch, cells)) and any("," in cell for cell in cells)

    def parse_cell(cell: str) -> list[str]:
        if cell in cells and PRINTED_LIST.fullmatch(cell):
            return [_unquote_item(item).strip() for item in re.findall(LIST_ITEM, cell)]
        if cell in cells and is_unquoted:
            return [item.strip(" '\"") for item in cell[1:-1].split(",")]
        return [cell]

    return [[item for cell in row if cell for item in parse_cell(cell)] for row in rows]


def _unquote_item(item: str) -> str:
    if item[0] not in "'\"":
        return item.removesuffix(".")  # NumPy prints 1.0 as `1.`
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError):
            return str(parse(item))
    return item[1:-1]


def _are_vectors(rows: list[list[str]], class_count: int) -> bool:
    rows = [row for row in rows if row]
    if len({*map(len, rows)}) != 1 or len(rows[0]) < 2:
        return False
    values = {value for row in rows for value in row}
    if values <= BINARY_VALUES:  # [0, 1] can also name two classes
        has_repeat = any(len({*row}) < len(row) for row in rows)
        return has_repeat or (len({*map(tuple, rows)}) > 1 and class_count <= 2)
    if all(value in BINARY_VALUES or re.fullmatch(r"0\.\d+", value) for value in values):
        raise SourceError(f"The labels are scores such as {rows[0][:5]}. Round them to 0 or 1.")
    return False


def _split_cells(
    rows: list[list[str]], separator: str | None, classes: set[str], notes: list[str]
) -> list[list[str]]:
    cells = {cell for row in rows for cell in row}
    if separator is not None:
        parts = {cell: cell.split(separator) for cell in cells} if separator else {}
    elif any(len(row) > 1 for row in rows):  # the source has another way to hold several labels
        parts = {}
    else:
        parts = _infer_parts(cells - classes, cells | classes, notes)
    return [[part.strip() for cell in row for part in parts.get(cell, [cell])] for row in rows]


def _infer_parts(cells: set[str], names: set[str], notes: list[str]) -> dict[str, list[str]]:
    """Split cells at a character whose parts also occur alone, as `names`."""
    for separator in SEPARATORS:
        parts = {c: [*map(str.strip, c.split(separator))] for c in cells if separator in c}
        complete = {cell for cell in parts if names.issuperset(parts[cell])}
        partial = {cell for cell in parts if all(parts[cell]) and names & {*parts[cell]}}
        # A space or slash is common inside a name, so it needs the evidence of most such cells.
        if complete and 2 * len(complete) >= len(parts if separator in "/ " else partial):
            notes.append(
                f"Inferred {format_option('label_separator', separator)} from labels such as "
                f"{min(complete)!r:.60}; {format_option('label_separator', '')} keeps them whole."
            )
            names = names.union(*(parts[cell] for cell in partial))
            return {c: items for c, items in parts.items() if all(items) and names & {*items}}
    return {}


def _spell_names(rows: list[list[str]], classes: set[str], notes: list[str]) -> list[list[str]]:
    """Give the variants of a name one spelling: the corpus's, or else the plainest."""
    names = {name for row in rows for name in row} - classes
    keys = {name: key for name in names if (key := get_name_key(name))}
    spellings = {get_name_key(name): name for name in sorted(classes, reverse=True)} if keys else {}
    has_fractions = any(map(FRACTION.fullmatch, keys))  # then 1.0 is a version or a grade
    for name in sorted(keys, key=lambda name: (name != keys[name], name)):
        spelling = unicodedata.normalize("NFC", INVISIBLE.sub("", name)).strip()
        is_number = WHOLE_FLOAT.match(name) and not has_fractions
        spellings.setdefault(keys[name], keys[name] if is_number else spelling)
    if respelled := sorted(name for name, key in keys.items() if spellings[key] != name):
        targets = format_values(spellings[keys[name]] for name in respelled[:3])
        notes.append(f"Read {len(respelled):,} other spelling(s) of classes such as {targets}.")
    spelled = {name: spellings[key] for name, key in keys.items()} | {c: c for c in classes}
    return [sorted({spelled[name] for name in row if name in spelled}) for row in rows]
