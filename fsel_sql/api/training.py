"""The methods that train models and search their settings."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.api.model import Model
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.models.config import SETTING_TYPES, resolve_config
from fsel_sql.training.sweeping import Sweep, expand_grid, run_sweep
from fsel_sql.training.trainer import train_model
from fsel_sql.training.tuning import search_configs
lazy from fsel_sql.outputs.charts.sweep import check_chart_path, write_sweep_chart

type Choices[Value] = Value | Iterable[Value | None] | None


def select_training_settings(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of TrainingConfig among a method's `locals()`."""
    return {name: value for name, value in arguments.items() if name in SETTING_TYPES}


class TrainingMethods(StoreHandle):
    @public_method
    def train(
        self,
        classifier: str = "svm",
        *,
        name: str = "default",
        calibrate: bool = False,
        where: str | None = None,
        selector: str = "filter",
        features: str | None = None,
        metric: str | None = None,
        k: int | None = None,
        n: int = 1,
        basis: str = "df",
        policy: str | None = None,
        share: float | None = None,
        fdr: float | None = None,
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        weighting: str | None = None,
        weight_metric: str | None = None,
        weight_power: float | None = None,
        c: float | None = None,
        balanced: bool | None = None,
        alpha: float | None = None,
        neighbours: int | None = None,
        vote: str | None = None,
    ) -> Model:
        """Select terms, fit a classifier and store it, replacing any model of that name.

        Returns:
            The model.
        """
        settings = select_training_settings(locals())
        with self._store.transaction():
            train_model(self._store, resolve_config(self._store, settings), name, calibrate, where)
        return Model(self._store, name)

    @public_method
    def sweep(
        self,
        *,
        folds: int = DEFAULT_FOLD_COUNT,
        test: bool = False,
        seed: Choices[int] = 0,
        chart: str | os.PathLike[str] | None = None,
        classifier: Choices[str] = None,
        selector: Choices[str] = None,
        features: Choices[str] = None,
        metric: Choices[str] = None,
        k: Choices[int] = None,
        n: Choices[int] = None,
        basis: Choices[str] = None,
        policy: Choices[str] = None,
        share: Choices[float] = None,
        fdr: Choices[float] = None,
        min_df: Choices[int] = None,
        exclude: str | Iterable[str] | None = None,
        min_difference: Choices[float] = None,
        weighting: Choices[str] = None,
        weight_metric: Choices[str] = None,
        weight_power: Choices[float] = None,
        c: Choices[float] = None,
        balanced: Choices[bool] = None,
        alpha: Choices[float] = None,
        neighbours: Choices[int] = None,
        vote: Choices[str] = None,
    ) -> pa.Table:
        """Evaluate every combination of `train`'s settings, each one value or a list.

        The cells are stored in the `sweeps` view, and those already there are not run again.

        Args:
            test: Evaluate on the test split instead of in folds of the training documents.
            seed: The seed that assigns documents to folds. Several repeat the cross-validation.
            chart: Also save macro-F1 against k and n as this .svg file.
        Returns:
            One row for each combination, best first, with a 95% interval for its macro-F1 and the
            p-value of its difference from the best.
        """
        settings = select_training_settings(locals())
        self._store.require_corpus()
        configs = expand_grid(self._store, settings)
        if chart is not None:
            check_chart_path(Path(chart))
        seeds = [each or 0 for each in seed] if isinstance(seed, Iterable) else [seed or 0]
        results = run_sweep(self._store, configs, None if test else folds, seeds)
        if chart is not None:
            write_sweep_chart(results, Path(chart))
        return results

    @public_method
    def tune(
        self,
        *,
        seconds: float = 300,
        max_loss: float | None = None,
        folds: int = DEFAULT_FOLD_COUNT,
        seed: int = 0,
        name: str = "default",
        calibrate: bool = False,
    ) -> Model:
        """Search settings by cross-validation on the training documents, and train the best.

        Args:
            seconds: The time budget.
            max_loss: Take the smallest model within this much macro-F1 (0 to 1) of the best.

        Returns:
            The model.
        """
        self._store.require_corpus()
        with Sweep(self._store, folds, seed) as sweep:
            config = search_configs(self._store, sweep, seconds, max_loss)
        return self.train(name=name, calibrate=calibrate, **config.to_settings())
