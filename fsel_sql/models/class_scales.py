"""The scales of the `per_class` weighting, which are a dense matrix of classes by terms."""

import numpy as np
import pyarrow.compute as pc

from fsel_sql.models.fit import Fit
from fsel_sql.numeric.matrices import Float32Array, IntArray, build_csr_matrix, find_indices


class ClassScales:
    """The factors of models/steps/read_class_scales, multiplied for a few classes at a time."""

    def __init__(self, fit: Fit, model_id: int, class_ids: IntArray, term_count: int) -> None:
        config = fit.configs[model_id]
        rows = fit.store.run(
            "models/steps/read_class_scales",
            fit=fit.tables,
            model_id=model_id,
            metric=config.weight_metric,
            power=config.weight_power,
            **fit.class_scores[config.weight_metric],
        )
        terms, present, absent = (
            {name: part[name].to_numpy() for name in part.column_names}
            for part in (rows.filter(pc.equal(rows["kind"], kind)) for kind in range(3))
        )
        self._term_factors, self._profiles = np.zeros(term_count), np.zeros(term_count, np.intp)
        self._term_factors[terms["term_index"]] = terms["factor"]
        self._profiles[terms["term_index"]] = terms["profile_index"]
        cells = find_indices(present["class_id"], class_ids), present["term_index"]
        self._present = build_csr_matrix(present["factor"], cells, (len(class_ids), term_count))
        profile_count = rows["profile_index"].to_numpy().max(initial=0) + 1
        self._absent = np.zeros((len(class_ids), profile_count))
        cells = find_indices(absent["class_id"], class_ids), absent["profile_index"]
        self._absent[cells] = absent["factor"]

    def compute_rows(self, class_indices: IntArray) -> Float32Array:
        """Return a row for each class. The last column, that of the intercept, is 1."""
        factors = self._absent[class_indices].take(self._profiles, axis=1)
        present = self._present[class_indices].tocoo()
        factors[present.coords] = present.data
        scales = np.ones((len(factors), factors.shape[1] + 1), np.float32)
        np.multiply(factors, self._term_factors, out=scales[:, :-1])
        return scales
