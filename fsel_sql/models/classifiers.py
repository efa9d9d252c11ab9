"""The registry of classifiers: each one's fitting method and default settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from fsel_sql.numeric import losses


class FitMethod(Enum):
    SOLVER = auto()  # minimises a loss over the training vectors
    CLASS_MEANS = auto()  # sums each class's vectors
    NAIVE_BAYES = auto()  # needs only the cube
    NEIGHBOURS = auto()  # keeps the training vectors


@dataclass(frozen=True)
class Classifier:
    method: FitMethod
    default_weighting: str
    defaults: Mapping[str, object] = frozendict()  # the settings that other classifiers lack
    binary_loss: losses.BinaryLoss | None = None
    is_probabilistic: bool = False  # fits classes jointly by softmax; no penalty on the intercept
    trains_on_spark: bool = True


SOLVER_DEFAULTS = {"c": 1.0, "balanced": True}
CLASSIFIERS = {
    "svm": Classifier(
        FitMethod.SOLVER,
        "per_class",
        SOLVER_DEFAULTS,
        losses.differentiate_squared_hinge,
        trains_on_spark=False,
    ),
    "logistic": Classifier(
        FitMethod.SOLVER,
        "supervised",
        SOLVER_DEFAULTS,
        losses.differentiate_logistic,
        is_probabilistic=True,
    ),
    "acs": Classifier(FitMethod.CLASS_MEANS, "tfidf"),
    "centroid": Classifier(FitMethod.CLASS_MEANS, "tfidf"),
    "nb": Classifier(FitMethod.NAIVE_BAYES, "counts", {"alpha": 1.0}),
    "complement_nb": Classifier(FitMethod.NAIVE_BAYES, "counts", {"alpha": 1.0}),
    "knn": Classifier(
        FitMethod.NEIGHBOURS, "tfidf", {"neighbours": 30, "vote": "sum"}, trains_on_spark=False
    ),
    "knn_dynamic": Classifier(FitMethod.NEIGHBOURS, "tfidf", trains_on_spark=False),
}
CLASSIFIER_SETTINGS = list({**classifier.defaults for classifier in CLASSIFIERS.values()})
