"""How the classes and terms change over time, if the documents have a date column."""

from typing import Any

import pyarrow as pa

from fsel_sql.db.sql_files import identifier
from fsel_sql.outputs.charts.lines import Panel, Point, render_line_chart
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

PERIODS = ("day", "week", "month", "quarter", "year")
MAX_PERIOD_COUNT = 24
FALSE_DISCOVERY_RATE = 0.05
MAX_CHANGE_COUNT = 5  # for each period, kind and direction
MAX_CHARTED_CLASS_COUNT = 6


def collect_drift(store: Store) -> dict[str, Any] | None:
    """Return the drift by the first date column that spans several periods, or None."""
    for field in run_step(store, "read_document_columns").schema:
        if pa.types.is_date(field.type) or pa.types.is_timestamp(field.type):
            period = run_step(
                store,
                "choose_period",
                column=identifier(field.name),
                periods=PERIODS,
                max_count=MAX_PERIOD_COUNT,
            )
            if period:
                return _detect_drift(store, field.name, period["period"][0].as_py())
    return None


def _detect_drift(store: Store, column: str, period: str) -> dict[str, Any]:
    # fdr=1 also returns the class shares that did not change, which the chart needs.
    drift = store.call_macro("detect_drift", column, period=period, k=MAX_CHANGE_COUNT, fdr=1.0)
    arguments = {"drift": drift, "fdr": FALSE_DISCOVERY_RATE}
    periods = run_step(store, "count_period_documents", column_name=column, period=period)
    shares = run_step(store, "read_class_shares", max_count=MAX_CHARTED_CLASS_COUNT, **arguments)
    return {
        "column": column,
        "period": period,
        "fdr": FALSE_DISCOVERY_RATE,
        "periods": periods.to_pylist(),
        "changes": run_step(store, "select_changes", k=MAX_CHANGE_COUNT, **arguments).to_pylist(),
        "chart": _render_chart(shares, periods["period"].to_pylist(), period) if shares else None,
    }


def _render_chart(class_shares: pa.Table, period_names: list[str], period: str) -> str:
    """Periods without labelled documents have no shares, and so no points."""
    points_by_class = {
        row["class"]: [
            Point(period_names.index(name), 100 * share, f"{row['class']}, {name}: {share:.1%}")
            for name, share in sorted(row["shares"])
        ]
        for row in class_shares.to_pylist()
    }
    panel = Panel(period.capitalize(), dict(enumerate(period_names)), points_by_class)
    return render_line_chart([panel], f"Class shares by {period}", "Share of documents (%)")
