"""Selectors that judge terms together. They choose among the filter's best terms."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

import numpy as np
import pyarrow as pa

from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.fit import Fit
from fsel_sql.models.selectors.cmim import select_by_conditional_information
from fsel_sql.models.selectors.problem import Selection, SelectionProblem, read_problem
from fsel_sql.models.selectors.rfe import select_by_elimination

MIN_CANDIDATE_COUNT = 8000
CANDIDATES_PER_TERM = 2

# Each yields (k, selection) for every requested k, which is at most the number of candidates.
type Selector = Callable[[SelectionProblem, Collection[int]], Iterator[tuple[int, Selection]]]
SELECTORS: dict[str, Selector] = {
    "rfe": select_by_elimination,
    "cmim": select_by_conditional_information,
}


def run_selector(fit: Fit, selected: SqlText, model_ids: list[int]) -> None:
    """Insert into `selected` the terms of models that share their `ranking_settings`."""
    settings = fit.configs[model_ids[0]].ranking_settings
    sizes_by_candidate_count: dict[int, dict[int, int]] = defaultdict(dict)
    for model_id in model_ids:
        k = fit.configs[model_id].k or MIN_CANDIDATE_COUNT
        sizes_by_candidate_count[max(MIN_CANDIDATE_COUNT, CANDIDATES_PER_TERM * k)][model_id] = k
    for candidate_count, sizes in sizes_by_candidate_count.items():
        problem = read_problem(fit, settings, candidate_count)
        if not (candidates := problem.candidates):
            continue
        sizes = {model_id: min(k, len(candidates)) for model_id, k in sizes.items()}
        selections = dict(SELECTORS[settings["selector"]](problem, set(sizes.values())))
        for model_id, k in sizes.items():
            terms = candidates.take(selections[k].indices)
            columns = {
                "model_id": np.full(k, model_id),
                "term_id": terms["term_id"],
                "term": terms["term"],
                "score": selections[k].scores,
                "rank": np.arange(1, k + 1),
            }
            fit.store.append(selected, pa.table(columns))
