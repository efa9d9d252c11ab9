"""Summarise the cells of a sweep, with confidence intervals and a paired test."""

import numpy as np
import pyarrow as pa
lazy from scipy.special import stdtr, stdtrit

from fsel_sql.storage.store import Store

CONFIDENCE_LEVEL = 0.95


def read_sweep_results(store: Store, cells: list[str]) -> pa.Table:
    """Return one row for each config, best first. On the test split, the statistics are NULL."""
    rows = store.run("training/steps/read_sweep", cells=cells)
    inputs = ["degrees_of_freedom", "standard_error", "t_statistic"]
    degrees, standard_error, t_statistic = (rows[name].to_numpy() for name in inputs)
    margin = stdtrit(degrees, (1 + CONFIDENCE_LEVEL) / 2) * standard_error
    statistics = {
        "macro_f1_low": np.maximum(rows["macro_f1"].to_numpy() - margin, 0),
        "macro_f1_high": np.minimum(rows["macro_f1"].to_numpy() + margin, 1),
        "p_value": 2 * stdtr(degrees, -np.abs(t_statistic)),
    }
    rows = rows.drop_columns(inputs)
    for name, values in statistics.items():
        rows = rows.append_column(name, pa.array(values, mask=np.isnan(values)))
    return rows
