"""The input and the result of a selector."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.models.fit import Fit
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.storage.store import Store


@dataclass(frozen=True)
class SelectionProblem:
    store: Store
    candidates: pa.Table  # (term_id, term, weight), in the filter's order, which breaks ties
    docs: IntArray  # the training documents, in id order
    class_lists: pa.ChunkedArray  # the sorted class indices of each document
    is_multi_label: bool
    min_tf: int  # the threshold n


class Selection(NamedTuple):
    indices: IntArray  # of candidates, best first
    scores: NDArray[np.floating]


def read_problem(fit: Fit, settings: Mapping[str, Any], candidate_count: int) -> SelectionProblem:
    training_set = fit.training_set
    candidates = fit.store.run(
        "models/selectors/steps/list_candidates",
        source=training_set.source,
        k=candidate_count,
        **settings,
    )
    labels = fit.store.run("models/selectors/steps/read_labels", docs=training_set.docs)
    return SelectionProblem(
        fit.store,
        candidates,
        labels["doc"].to_numpy(),
        labels["class_indices"],
        training_set.is_multi_label,
        settings["n"],
    )
