"""Choose the unlabelled documents whose labels would teach a model most."""

import numpy as np
import pyarrow as pa

from fsel_sql.core.errors import UsageError
from fsel_sql.numeric.matrices import build_csr_matrix, find_indices
from fsel_sql.prediction.predictor import Predictor
from fsel_sql.storage.store import Store

MAX_SELECTION_SIZE = 10_000
SCORED_PER_SELECTED = 20  # the least confident documents, which are scored again with two classes
CANDIDATES_PER_SELECTED = 3  # those of them with the smallest margins
MAX_COSINE = 0.5  # to a document that is already selected


def select_for_labeling(store: Store, predictor: Predictor, k: int) -> pa.Table:
    """Take candidates by ascending margin, deferring each that resembles a selected one."""
    if not 1 <= k <= MAX_SELECTION_SIZE:
        raise UsageError(f"k must be from 1 to {MAX_SELECTION_SIZE:,}, not {k}.")
    docs = store.run(
        "prediction/steps/find_uncertain_docs",
        max_count=SCORED_PER_SELECTED * k,
        **predictor.model.key,
    )
    if not docs:
        raise UsageError("The corpus has no unlabelled texts. Load some without a label first.")
    candidates = store.run(
        "prediction/steps/rank_by_margin",
        docs=docs.append_column("doc_index", [np.arange(len(docs))]),
        predictions=predictor.predict_visible_texts(docs["text"].combine_chunks(), top=2),
        max_count=CANDIDATES_PER_SELECTED * k,
    )
    entries = store.run("prediction/steps/vectorise_candidates", docs=candidates.select(["doc"]))
    selected: list[int] = []
    if entries:
        rows = find_indices(entries["doc"], candidates["doc"].to_numpy())
        columns = np.unique(entries["term_id"], return_inverse=True)[1]
        shape = len(candidates), columns.max() + 1
        vectors = build_csr_matrix(entries["unit"].to_numpy(), (rows, columns), shape)
        by_term, is_deferred = vectors.T.tocsr(), np.zeros(len(candidates), bool)
        for index in range(len(candidates)):
            if len(selected) < k and not is_deferred[index]:
                selected.append(index)
                cosines = vectors[[index]] @ by_term
                is_deferred[cosines.indices[cosines.data > MAX_COSINE]] = True
    indices = list(dict.fromkeys([*selected, *range(len(candidates))]))[:k]
    return candidates.drop_columns("doc").take(pa.array(indices, pa.int64()))
