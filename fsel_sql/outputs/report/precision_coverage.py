"""The precision and coverage of a calibrated model's predictions, by confidence threshold."""

from typing import Any

import pyarrow as pa

from fsel_sql.outputs.charts.lines import Panel, Point, render_line_chart
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

TABULATED_PRECISIONS = (0.9, 0.95, 0.99)
COVERAGE_TICKS = {percent: str(percent) for percent in range(0, 101, 20)}


def collect_precision_coverage(
    store: Store, model_name: str | None, classes: pa.Table
) -> dict[str, Any] | None:
    """Return the curve of all classes and a table by class, or None without a calibrated model."""
    curves = run_step(store, "read_precision_curves", model=model_name, classes=classes)
    if not curves:
        return None
    points = [
        Point(
            100 * row["coverage"],
            100 * row["precision"],
            f"Confidence ≥ {row['threshold']:g}: "
            f"precision {row['precision']:.1%}, coverage {row['coverage']:.1%}",
        )
        for row in curves.filter(curves["class"].is_null()).to_pylist()
    ]
    panel = Panel("Coverage (%)", COVERAGE_TICKS, {"All classes": points})
    rows = run_step(store, "compute_coverage", curves=curves, precisions=TABULATED_PRECISIONS)
    return {
        "chart": render_line_chart([panel], "Precision against coverage", "Precision (%)"),
        "precisions": TABULATED_PRECISIONS,
        "rows": rows.to_pylist(),
    }
