"""The chart of a sweep: macro-F1 against k and against n."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import UsageError
from fsel_sql.outputs.charts.lines import SERIES_COLORS, Baseline, Panel, Point, render_line_chart

REQUIRED_COLUMNS = frozenset({"classifier", "metric", "n", "k", "terms", "macro_f1"})
# Each of these becomes part of a series' name if it varies between the cells.
OPTIONAL_SERIES_COLUMNS = ("selector", "features", "method")
AXIS_TITLES = {"k": "Terms selected (k)", "n": "Threshold (n)"}

type Cell = dict[str, Any]


def render_sweep_chart(
    cells: pa.Table, baselines: Sequence[Baseline] = (), is_stacked: bool = False
) -> str:
    """Return the SVG chart of `cells`, with a panel for each of k and n that varies.

    A point is the best cell of its series at that k or n. Only the best ten series are drawn.
    `macro_f1_low` and `macro_f1_high`, if present, give the error bars.
    """
    if not cells or not REQUIRED_COLUMNS.issubset(cells.column_names):
        raise UsageError(
            "A sweep chart requires at least one row with the columns "
            f"{', '.join(sorted(REQUIRED_COLUMNS))}."
        )
    rows = cells.sort_by([("macro_f1", "descending")]).to_pylist()
    series_columns = ["classifier", "metric"]
    series_columns += (name for name in OPTIONAL_SERIES_COLUMNS if _is_varied(rows, name))
    cells_by_series: dict[str, list[Cell]] = {}
    for row in rows:
        row["k"] = max(1, row["k"] or row["terms"])
        name = " · ".join(filter(None, map(row.get, series_columns)))
        cells_by_series.setdefault(name, []).append(row)
    best_series = dict(list(cells_by_series.items())[: len(SERIES_COLORS)])
    axes = [axis for axis in AXIS_TITLES if _is_varied(rows, axis)] or ["k"]
    panels = [_create_panel(best_series, axis) for axis in axes]
    title = f"Macro-F1 against {' and '.join(axes)}"
    return render_line_chart(panels, title, "Macro-F1", baselines, is_stacked)


def write_sweep_chart(cells: pa.Table, path: Path, baselines: Sequence[Baseline] = ()) -> None:
    """Write the chart of `cells` to `path`, which must end in .svg."""
    svg = render_sweep_chart(cells, baselines)
    with write_atomically(path, check_chart_path) as temporary_path:
        temporary_path.write_text(svg, encoding="utf-8")


def check_chart_path(path: Path) -> None:
    """Raise UsageError unless `path` ends in .svg, so that a chart never replaces a data file."""
    if path.suffix.lower() != ".svg":
        raise UsageError(f"The chart path must end in .svg, got {path}.")


def _is_varied(rows: Sequence[Cell], column: str) -> bool:
    return len({row.get(column) for row in rows}) > 1


def _create_panel(cells_by_series: dict[str, list[Cell]], axis: str) -> Panel:
    points_by_series = {
        # Cells are ordered best first, so in reverse the best one is assigned last.
        name: list({c[axis]: _create_point(name, c, axis) for c in reversed(cells)}.values())
        for name, cells in cells_by_series.items()
    }
    values = {cell[axis] for cells in cells_by_series.values() for cell in cells}
    ticks = {value: f"{value:,}" for value in sorted(values)}
    return Panel(AXIS_TITLES[axis], ticks, points_by_series, is_logarithmic=axis == "k")


def _create_point(series_name: str, cell: Cell, axis: str) -> Point:
    macro_f1 = 100 * cell["macro_f1"]
    low, high = cell.get("macro_f1_low"), cell.get("macro_f1_high")
    return Point(
        cell[axis],
        macro_f1,
        f"{series_name}, k = {cell['k']:,}, n = {cell['n']}: {macro_f1:.1f}",
        None if low is None or high is None else (100 * low, 100 * high),
    )
