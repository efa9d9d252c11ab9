"""Search for the best config within a time budget, on the training documents alone."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fsel_sql.core.errors import UsageError, format_option
from fsel_sql.models.config import TrainingConfig, resolve_config
from fsel_sql.storage.store import Store
from fsel_sql.training.sweeping import Sweep

# By `features`. Each change applies to the best config so far with those features, in this order:
# those that most often improve it come first.
CHANGES: dict[str, list[dict[str, Any]]] = {
    "auto": [{"c": 3.0}, {"c": 0.3}, {"c": 1.0}, {"balanced": False}],
    "terms": [
        {"k": None, "share": 1, "c": 3.0},
        {"weight_power": 2.0},
        {"c": 10.0},
        {"c": 0.3},
        {"c": 1.0},
        {"weighting": "supervised"},
        {"c": 0.1},
        {"weighting": "log_tfidf"},
        {"k": 5000, "share": None},
        {"k": 1000, "share": None},
        {"metric": "ig_ovr"},
        {"balanced": False},
        {"classifier": "logistic", "c": 10.0},
        {"classifier": "complement_nb", "alpha": 0.3},
        {"classifier": "nb", "alpha": 0.1},
    ],
}
FILTER_TERM_COUNTS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
SELECTOR_TERM_COUNTS = (10, 20, 30, 50, 100, 150, 200, 300, 500, 700, 1000, 2000, 4000)
# The estimated duration of a selector's cells at all term counts, in default `terms` cells.
SELECTOR_COSTS = {"rfe": 10, "cmim": 5}


class Cell(NamedTuple):
    config: TrainingConfig
    macro_f1: float
    term_count: int


def search_configs(
    store: Store, sweep: Sweep, seconds: float, max_loss: float | None
) -> TrainingConfig:
    """The defaults are always tried; no further cell starts unless it is likely to end in time."""
    if not seconds > 0:
        raise UsageError(f"{format_option('seconds')} must be above 0, not {seconds}.")
    if max_loss is not None and not 0 <= max_loss < 1:
        raise UsageError(
            f"{format_option('max_loss')} is macro-F1 from 0 to 1, such as 0.01; not {max_loss}."
        )
    search, start_time = ConfigSearch(store, sweep), time.monotonic()
    if max_loss is None:
        search.maximise_f1(start_time + seconds)
        return search.list_cells()[0].config
    search.maximise_f1(start_time + seconds / 3)
    search.minimise_term_count(start_time + seconds, max_loss)
    return search.find_smallest_cell(max_loss).config


class ConfigSearch:
    """A coordinate search over the cells of a sweep. Deadlines are values of time.monotonic."""

    def __init__(self, store: Store, sweep: Sweep) -> None:
        self._store, self._sweep = store, sweep
        self._last_cell_seconds = self._default_terms_seconds = 0.0

    def list_cells(self) -> list[Cell]:
        """Return the finished cells, best first."""
        return [
            Cell(self._sweep.configs[row["cell"]], row["macro_f1"], row["terms"])
            for row in self._sweep.read_results().to_pylist()
        ]

    def find_smallest_cell(self, max_loss: float) -> Cell:
        cells = self.list_cells()
        acceptable = (cell for cell in cells if cell.macro_f1 >= cells[0].macro_f1 - max_loss)
        return min(acceptable, key=lambda cell: cell.term_count)

    def maximise_f1(self, deadline: float) -> None:
        self._run_cells([defaults := resolve_config(self._store, {})])
        if defaults.has_features and self._has_time(deadline):
            self._run_cells([resolve_config(self._store, {"features": "terms"})])
        self._default_terms_seconds = self._last_cell_seconds
        for features in dict.fromkeys(cell.config.features for cell in self.list_cells()):
            for change in CHANGES[str(features)]:
                if not self._has_time(deadline):
                    return
                self._run_cells([self._change_best_config(features, change)])

    def minimise_term_count(self, deadline: float, max_loss: float) -> None:
        """Bisect the filter's `k`, as macro-F1 mostly rises with it. Then try the selectors."""
        base_config = self._change_best_config("terms", {"share": None, "k": 1})

        def list_smaller_configs(selector: str, sizes: Sequence[int]) -> list[TrainingConfig]:
            term_count = self.find_smallest_cell(max_loss).term_count
            return [replace(base_config, selector=selector, k=k) for k in sizes if k < term_count]

        configs = list_smaller_configs("filter", FILTER_TERM_COUNTS)
        while configs and self._has_time(deadline):
            middle = len(configs) // 2
            self._run_cells([configs[middle]])
            is_acceptable = self.find_smallest_cell(max_loss).config == configs[middle]
            configs = configs[:middle] if is_acceptable else configs[middle + 1 :]
        for selector, cost in SELECTOR_COSTS.items():
            # One run of a selector serves every k.
            configs = list_smaller_configs(selector, SELECTOR_TERM_COUNTS)
            if configs and time.monotonic() + cost * self._default_terms_seconds < deadline:
                self._run_cells(configs)

    def _change_best_config(self, features: str | None, change: dict[str, Any]) -> TrainingConfig:
        configs = (cell.config for cell in self.list_cells() if cell.config.features == features)
        settings = next(configs, TrainingConfig(features=features)).to_settings()
        return resolve_config(self._store, settings | change, drop_unused=True)

    def _run_cells(self, configs: Sequence[TrainingConfig]) -> None:
        start_time = time.monotonic()
        self._sweep.run_cells(configs)
        self._last_cell_seconds = time.monotonic() - start_time

    def _has_time(self, deadline: float) -> bool:
        return time.monotonic() + self._last_cell_seconds < deadline
