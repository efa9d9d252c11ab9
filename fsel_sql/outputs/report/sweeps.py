"""The sweep chart, with the reported model as its baseline."""

import pyarrow as pa

from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.charts.lines import Baseline
from fsel_sql.outputs.charts.sweep import render_sweep_chart
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store


def render_sweep_charts(
    store: Store, cells: pa.Table, model: ModelMetadata | None
) -> dict[str, str]:
    """Return the SVG for wide and for narrow screens. `model` None omits the baseline."""
    baselines = _read_baselines(store, model, set(cells["method"].to_pylist())) if model else []
    return {
        "wide": render_sweep_chart(cells, baselines),
        "narrow": render_sweep_chart(cells, baselines, is_stacked=True),
    }


def _read_baselines(store: Store, model: ModelMetadata, cell_methods: set[str]) -> list[Baseline]:
    rows = run_step(store, "read_baselines", model_id=model.model_id).to_pylist()
    # A stale model's folds were fitted on other documents than the cells' folds.
    scores = {
        row["method"]: 100 * row["macro_f1"]
        for row in rows
        if row["method"] == "test" or not model.is_stale
    }
    # Prefer the methods that evaluated the cells. The label names the method in either case.
    methods = [method for method in scores if method in cell_methods] or scores
    return [
        Baseline(f"Model “{model.name}”: {scores[method]:.1f} ({method})", scores[method])
        for method in methods
    ]
