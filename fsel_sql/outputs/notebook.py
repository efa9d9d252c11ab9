"""Display results in notebooks, as HTML without scripts, which every viewer renders."""

import sys
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import Protocol

import pyarrow as pa

lazy from fsel_sql.outputs.charts import sweep

KIND_METADATA_KEY = b"fsel_sql.kind"
MAX_ROW_COUNT = 100
MAX_CELL_CHARACTERS = 300
MAX_MATRIX_CLASS_COUNT = 25
MAX_CONFUSED_PAIR_COUNT = 10
POSITIVE_RGB, NEGATIVE_RGB = "31,99,181", "224,112,31"


class EvaluationTables(Protocol):
    @property
    def per_class(self) -> pa.Table: ...

    @property
    def confusion(self) -> pa.Table: ...


def register_display(kind: str, table: pa.Table) -> pa.Table:
    """Return `table`, tagged for HTML display if IPython is running.

    `kind` is the name of the method that produced the table.
    """
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell is None:
        return table
    formatter = shell.display_formatter.formatters["text/html"]
    if pa.Table not in formatter:  # keep a formatter that another library registered
        formatter.for_type(pa.Table, _render_tagged_table)
    metadata = (table.schema.metadata or {}) | {KIND_METADATA_KEY: kind}
    return table.replace_schema_metadata(metadata)


def render_table(table: pa.Table) -> str:
    """Return the first MAX_ROW_COUNT rows of `table` as an HTML table."""
    columns = (column.to_pylist() for column in table.slice(0, MAX_ROW_COUNT).columns)
    rows = (map(_render_cell, values) for values in zip(*columns, strict=True))
    return _render_rows(table.column_names, rows, len(table))


def render_evaluation(evaluation: EvaluationTables) -> str:
    """Return the summary line, the figures of each class and the confusion matrix as HTML."""
    rows = (
        [
            _render_cell(row["class"]),
            _render_bar(f"{100 * row['f1']:.1f}", row["f1"]),
            *(_render_cell(f"{100 * row[name]:.1f}") for name in ("precision", "recall")),
            _render_cell(row["support"]),
        ]
        for row in evaluation.per_class.slice(0, MAX_ROW_COUNT).to_pylist()
    )
    headings = ["class", "F1", "precision", "recall", "support"]
    per_class = _render_rows(headings, rows, len(evaluation.per_class))
    return f"<p>{escape(str(evaluation))}</p>{per_class}{_render_confusion(evaluation.confusion)}"


def _render_tagged_table(table: pa.Table) -> str | None:
    """Return None, which selects IPython's text display, for a table without our tag."""
    kind, columns = (table.schema.metadata or {}).get(KIND_METADATA_KEY), set(table.column_names)
    if kind is None:
        return None
    # The tag survives select() and filter(), so the columns and rows may have changed.
    if table and kind == b"explain" and columns >= {"term", "contribution"}:
        return _render_explanation(table)
    if table and kind == b"sweep" and columns >= sweep.REQUIRED_COLUMNS:
        return _render_sweep(table)
    return render_table(table)


def _render_confusion(confusion: pa.Table) -> str:
    counts = {(row["actual"], row["predicted"]): row["docs"] for row in confusion.to_pylist()}
    class_names = sorted({name for pair in counts for name in pair})
    if len(class_names) > MAX_MATRIX_CLASS_COUNT:
        pairs = sorted((pair for pair in counts if pair[0] != pair[1]), key=lambda p: -counts[p])
        rows = (map(_render_cell, (*p, counts[p])) for p in pairs[:MAX_CONFUSED_PAIR_COUNT])
        return _render_rows(["actual", "predicted", "docs"], rows, len(pairs))

    def render_row(actual: str) -> Iterable[str]:
        row_counts = {name: counts.get((actual, name), 0) for name in class_names}
        row_total = max(1, sum(row_counts.values()))
        yield _render_cell(actual)
        for predicted, count in row_counts.items():
            rgb = POSITIVE_RGB if predicted == actual else NEGATIVE_RGB
            opacity = 0.6 * (count / row_total) ** 0.5
            yield _render_cell(count or "", f"background:rgba({rgb},{opacity:.2f})")

    headings = ["actual ↓ predicted →", *class_names]
    return _render_rows(headings, map(render_row, class_names), len(class_names))


def _render_explanation(table: pa.Table) -> str:
    magnitudes = [abs(value) for value in table["contribution"].to_pylist()]
    # Keep the largest contributions of either sign, in the table's order.
    indices = sorted(range(len(table)), key=lambda index: -magnitudes[index])[:MAX_ROW_COUNT]
    max_magnitude = max(magnitudes) or 1
    rows = (
        [
            _render_bar(f"{value:+.3f}", value / max_magnitude)
            if name == "contribution"
            else _render_cell(value)
            for name, value in row.items()
        ]
        for row in table.take(sorted(indices)).to_pylist()
    )
    return _render_rows(table.column_names, rows, len(table))


def _render_sweep(table: pa.Table) -> str:
    columns = [
        name
        for name in table.column_names
        if name not in ("settings", "cell", "macro_f1") and table[name].null_count < len(table)
    ]
    rows = (
        [
            _render_bar(f"{row['macro_f1']:.4f}", row["macro_f1"]),
            *(_render_cell(row[name]) for name in columns),
        ]
        for row in table.slice(0, MAX_ROW_COUNT).to_pylist()
    )
    # Viewers strip inline SVG from untrusted notebooks, but keep images.
    encoded_svg = b64encode(sweep.render_sweep_chart(table).encode()).decode()
    image = f'<img alt="Macro-F1 against k and n" src="data:image/svg+xml;base64,{encoded_svg}">'
    return image + _render_rows(["macro_f1", *columns], rows, len(table))


def _render_rows(
    headings: Sequence[str], rows: Iterable[Iterable[str]], total_row_count: int
) -> str:
    header = "".join(f'<th style="text-align:left">{escape(name)}</th>' for name in headings)
    html_rows = [f"<tr>{''.join(cells)}</tr>" for cells in rows]
    is_complete = 0 < len(html_rows) == total_row_count
    footer = "" if is_complete else f"<p>{len(html_rows)} of {total_row_count:,} rows</p>"
    # These classes stop MathJax from parsing dollar signs in users' text.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{header}</tr></thead>'
        f"<tbody>{''.join(html_rows)}</tbody></table>{footer}"
    )


def _render_cell(value: object, style: str = "") -> str:
    if isinstance(value, float):
        text = f"{value:.4g}" if abs(value) < 1000 else f"{value:.2f}".removesuffix(".00")
    else:
        text = "" if value is None else str(value)
    if len(text) > MAX_CELL_CHARACTERS:
        text = text[:MAX_CELL_CHARACTERS] + "…"
    return f'<td style="text-align:left;{style}">{escape(text)}</td>'


def _render_bar(text: str, fraction: float) -> str:
    """Return a cell filled to abs(`fraction`) of its width, in the colour of the sign."""
    color = f"rgba({POSITIVE_RGB if fraction >= 0 else NEGATIVE_RGB},.35)"
    stop = f"{abs(fraction):.0%}"
    gradient = f"linear-gradient(to right,{color} {stop},transparent {stop})"
    return _render_cell(text, f"min-width:140px;background:{gradient}")
