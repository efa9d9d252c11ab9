"""Give a source's columns their roles: by option, else by name, else by their values."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from duckdb import DuckDBPyRelation as Relation

from fsel_sql.core.errors import SourceError, format_option
from fsel_sql.db.sql_files import identifier, literal
from fsel_sql.documents.labels import BINARY_VALUES, NESTED_OBJECT, get_name_key
from fsel_sql.sources import Source
from fsel_sql.sources.columns import Roles, describe_ambiguity, find_columns, get_requested_names
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN

type Samples = dict[str, list[str]]  # by column; "" is a missing value

SAMPLE_ROWS = 2000
HEAD_ROWS = 100
MAX_DESCRIBED_COLUMNS = 50
MAX_MEAN_LABEL_LENGTH = 60
DATE_OR_FRACTION = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d|-?\d*\.\d*[1-9]\d*$")
IDENTIFIER_OR_NUMBER = re.compile(r"[\W\d_]*|(?=.*\d)[!-~]+")
WORD_BOUNDARY = re.compile(r"\s+|[\u0e00-\u0eff\u3040-\u9fff]")  # some scripts have no spaces
ANSWERS = {"accept", "reject", "ignore"}


@dataclass(frozen=True)
class Columns:
    rows: Relation
    roles: Roles  # text, label, id and split; term and tf for ready counts
    extra: list[str]  # the source's columns that have no role
    is_split_named: bool  # by the names of files, directories or keys

    def get_type(self, column: str) -> str:
        return str(self.rows.types[self.rows.columns.index(column)])


def assign_roles(source: Source, classes: Collection[str], is_label_nested: bool) -> Columns:
    """Find the roles' columns, and add a line to `source.notes` for each inference.

    An inferred label column must agree with `classes`, the corpus's, if there are any.
    `is_label_nested` says that the column that the names give holds objects.
    """
    rows, options = source.rows, source.options
    own_columns = [column for column in rows.columns if column != FILE_SPLIT_COLUMN]
    columns, roles = own_columns, None
    with suppress(SourceError):  # an option may name a nested field
        roles = find_columns(columns, options)
    try:
        if roles is None or is_label_nested or _has_unfilled_role(source, roles, columns):
            rows, columns = _expand_nested_fields(rows, own_columns)
            roles = find_columns(columns, options)
        free = [c for c in columns if not any(c in used for used in roles.values())]
        _check_label_fields(source, rows, roles["label"])
        candidates = _infer_roles(source, rows, roles, free, classes)
    except SourceError as error:
        raise SourceError(f"{source.name}: {error}\n{_describe_columns(rows, columns)}") from None
    is_split_named = options.split is None and not roles["split"] and _uses_names(source, classes)
    if options.label is None and not roles["label"]:
        source.notes.append(
            f"Without a label column, the rows are unlabelled: {_suggest_label(candidates)}\n"
            + _describe_columns(rows, columns)
        )
    if roles["label"] and "answer" in free:
        rows = _keep_accepted_rows(rows, source.notes)
    extra = [c for c in own_columns if not any(c in used for used in roles.values())]
    return Columns(rows, roles, extra, is_split_named)


def _suggest_label(candidates: list[str]) -> str:
    if candidates:
        return describe_ambiguity("label", candidates)
    return f"name one with {format_option('label')}."


def _uses_names(source: Source, classes: Collection[str]) -> bool:
    """Return whether to hold out the files named for it: not if nothing would be left to train."""
    if not (held_out := " and ".join(sorted(source.named_splits - {"train"}))):
        return False
    if "train" in source.named_splits or classes:
        option = format_option("split", "")
        source.notes.append(f"Inferred the {held_out} split from names; {option} trains on all.")
        return True
    source.notes.append(
        f"The source is named as {held_out} data, but trains, since the corpus has no other "
        f"labelled rows. To hold it out, pass it as {format_option('test')}."
    )
    return False


def _has_unfilled_role(source: Source, roles: Roles, columns: list[str]) -> bool:
    """Return whether the text or label is missing, while a column remains that could hold it."""
    lacks_text = not roles["text"] and "term" not in roles
    lacks_label = not roles["label"] and source.options.label is None
    return (lacks_text or lacks_label) and sum(map(len, roles.values())) < len(columns)


def _check_label_fields(source: Source, rows: Relation, label_columns: list[str]) -> None:
    """An option that names an object stands for all of its fields only if they are indicators."""
    for name in get_requested_names(source.options).get("label", []):
        fields = [column for column in label_columns if column.startswith(f"{name}.")]
        samples = _sample_values(rows, fields) if len(fields) > 1 else {}
        if any({*values} - {""} - BINARY_VALUES for values in samples.values()):
            raise SourceError(describe_ambiguity("label", fields))


def _sample_values(rows: Relation, columns: Sequence[str], is_random: bool = False) -> Samples:
    if not columns:
        return {}
    values = [f"coalesce(trim(left({identifier(c)}::VARCHAR, 300)), '')" for c in columns]
    sample = rows.select(", ".join(values))
    if is_random:  # files are often sorted by label, so the first rows would show only one
        sample = sample.order("hash(row_number() OVER ())")
    records = sample.limit(SAMPLE_ROWS if is_random else HEAD_ROWS).fetchall()
    return {column: [record[index] for record in records] for index, column in enumerate(columns)}


def _describe_columns(rows: Relation, columns: Sequence[str]) -> str:
    samples = _sample_values(rows, columns[:MAX_DESCRIBED_COLUMNS])
    examples = {column: next(filter(None, values), "") for column, values in samples.items()}
    listed = ", ".join(f"{c[:60]!r} ({value[:30]!r})" for c, value in examples.items())
    rest = ", …" if len(columns) > MAX_DESCRIBED_COLUMNS else "."
    return f"The columns, with a value of each, are {listed}{rest}"


def _find_nested_columns(rows: Relation, columns: Sequence[str]) -> list[str]:
    samples = _sample_values(rows, columns)
    return [column for column, values in samples.items() if any(map(NESTED_OBJECT.match, values))]


def _expand_nested_fields(rows: Relation, columns: list[str]) -> tuple[Relation, list[str]]:
    """Replace, among `columns`, each column of objects with its fields, named `outer.inner`."""
    fields: dict[str, str] = {}
    plain_columns = list(columns)
    for column in _find_nested_columns(rows, columns):
        json_type = "JSON[]" if rows.types[rows.columns.index(column)] == "VARCHAR[]" else "JSON"
        document = f"to_json(try_cast({identifier(column)} AS {json_type}))"
        for (text,) in rows.select(document).limit(HEAD_ROWS).fetchall():
            for name, path in _list_fields(json.loads(text or "null"), column, "$"):
                fields[name] = f"json_extract_string({document}, {literal(path)})"
        if any(name.startswith(f"{column}.") for name in fields):
            plain_columns.remove(column)
    aliased = [f"{expression} AS {identifier(name)}" for name, expression in fields.items()]
    return rows.select(", ".join(["*", *aliased])), [*plain_columns, *fields]


def _list_fields(value: object, name: str, path: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the JSON path of each scalar inside an object."""
    if isinstance(value, dict):
        for key, item in value.items():
            quoted_key = json.dumps(key, ensure_ascii=False)
            yield from _list_fields(item, f"{name}.{key}", f"{path}.{quoted_key}")
    elif isinstance(value, list):
        for item in value:
            yield from _list_fields(item, name, f"{path}[*]")
    elif value is not None and "." in path:
        yield name, path


def _infer_roles(
    source: Source, rows: Relation, roles: Roles, free: list[str], classes: Collection[str]
) -> list[str]:
    """Add the inferred columns to `roles`, and return the columns that could be the label."""
    needs_text = not roles["text"] and "term" not in roles
    needs_label = source.options.label is None and not roles["label"]
    samples = _sample_values(rows, free, is_random=True) if needs_text or needs_label else {}
    inferred = {}
    if needs_text:
        inferred["text"] = [_infer_text_column(samples)]
        del samples[inferred["text"][0]]
    candidates = _find_label_candidates(samples, classes) if needs_label else []
    if len(candidates) == 1:
        inferred["label"] = candidates[0]
    for role, names in inferred.items():
        option = format_option(role, names if len(names) > 1 else names[0])
        source.notes.append(f"Inferred {option} from the values.")
    roles |= inferred
    return [column for candidate in candidates for column in candidate]


def _infer_text_column(samples: Samples) -> str:
    """Return the column that has at least twice as many words as any other."""
    word_counts = {
        column: fmean(len(WORD_BOUNDARY.findall(value)) + bool(value) for value in values)
        for column, values in samples.items()
        if not all(map(IDENTIFIER_OR_NUMBER.fullmatch, values))
    }
    if not word_counts:
        raise SourceError(f"no column holds text: name one with {format_option('text')}.")
    # A class name may have as many words as a short text, but it repeats.
    varied = [c for c in word_counts if 2 * len({*samples[c]}) > len(samples[c])]
    most = max(word_counts.values())
    longest = [column for column, count in word_counts.items() if 2 * count > most]
    longest = [column for column in longest if column in varied] or longest
    if len(longest) > 1:
        raise SourceError(describe_ambiguity("text", longest))
    return longest[0]


def _find_label_candidates(samples: Samples, classes: Collection[str]) -> list[list[str]]:
    """Return each column of short, repeated values, and all 0/1 columns as one candidate."""
    keys = {*map(get_name_key, classes)}
    binary = [
        c for c, values in samples.items() if any(values) and {*values} <= {"", *BINARY_VALUES}
    ]
    indicators = binary if len(binary) > 1 else []
    names = {name for column in indicators for name in (column, column.partition(".")[2])}
    candidates = [indicators] if indicators and (not keys or names & keys) else []
    for column, sample in samples.items():
        values = [*filter(None, sample)]
        if column in indicators or 2 * len(values) <= len(sample):
            continue
        if keys:  # so that a `priority` column of new, unlabelled rows does not become labels
            is_label = 2 * sum(_names_class(value, keys) for value in values) > len(values)
        else:
            max_distinct_count = len(values) * (0.8 if len(samples) == 1 else 0.5)
            is_short = fmean(map(len, values)) <= MAX_MEAN_LABEL_LENGTH
            is_label = is_short and 1 < len({*values}) <= max_distinct_count
        if is_label and not all(map(DATE_OR_FRACTION.match, values)):
            candidates.append([column])
    return candidates


def _names_class(cell: str, keys: Collection[str]) -> bool:
    first_item = re.split("[,;|#]", cell)[0].strip("[]{}'\"")
    return get_name_key(cell) in keys or get_name_key(first_item) in keys


def _keep_accepted_rows(rows: Relation, notes: list[str]) -> Relation:
    """In an annotation tool's export, a row that was not accepted is no example of its label."""
    counts = dict(rows.aggregate("answer::VARCHAR, count(*)").limit(len(ANSWERS) + 1).fetchall())
    if not counts.keys() <= ANSWERS or counts.keys() <= {"accept"}:
        return rows
    notes.append(
        f"Skipped {sum(counts.values()) - counts.get('accept', 0):,} row(s) whose answer is not "
        f"accept; {format_option('label', 'answer')} makes the answers the classes."
    )
    return rows.filter("answer = 'accept'")
