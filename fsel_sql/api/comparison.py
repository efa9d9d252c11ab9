"""The comparison of two models on the same documents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

import pyarrow as pa

from fsel_sql.api.documents import select_source_options
from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.api.model import Evaluation, Model
from fsel_sql.evaluation import samples
from fsel_sql.outputs import notebook


@dataclass(frozen=True)
class Comparison:
    """Two models on the same documents."""

    names: tuple[str, str]
    a: Evaluation
    b: Evaluation
    p_value: float  # McNemar's exact test of equal accuracy
    # (id, actual, predicted_a, predicted_b, correct), where correct is "a", "b" or None
    changed: pa.Table = field(repr=False)

    def __str__(self) -> str:
        correct = self.changed["correct"].to_pylist()
        return (
            f"{self.names[0]}: {self.a}\n{self.names[1]}: {self.b}\n"
            f"{len(correct):,} predictions differ: {correct.count('a'):,} are right only for "
            f"{self.names[0]}, {correct.count('b'):,}"
            f" only for {self.names[1]} (p = {self.p_value:.2g})."
        )

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>{notebook.render_table(self.changed)}"


class ComparisonMethods(StoreHandle):
    @public_method
    def compare_models(
        self,
        a: str | Model,
        b: str | Model,
        source: object = None,
        *,
        text: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        id: str | None = None,
        label_separator: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> Comparison:
        """Evaluate two models on the same documents, and test whether their accuracy differs.

        Args:
            a: A model, or its name.
            b: The other model.
            source: Labelled rows, which are not stored. Without it, the stored documents that
                evaluate both models are used.

        Returns:
            Both evaluations, the changed predictions and the p-value.
        """
        options, store = select_source_options(locals()), self._store
        store.require_corpus()
        names = [each if isinstance(each, str) else each._get_metadata().name for each in (a, b)]
        models = [Model(store, name) for name in names]
        if source is None:
            sample = samples.read_stored_sample(
                store, *(m._get_evaluated_metadata() for m in models)
            )
        else:
            predictors = [model._get_predictor() for model in models]
            sample = samples.read_source_sample(store, predictors, source, options, label_separator)
        changed, p_value = sample.compare(store)
        first, second = (Evaluation(**sample.evaluate(store, index)) for index in range(2))
        return Comparison((names[0], names[1]), first, second, p_value, changed)
