"""A selector and a classifier for scikit-learn's pipelines and searches."""

try:
    import sklearn  # noqa: F401
except ModuleNotFoundError as error:
    raise ImportError(
        "fsel_sql.estimators requires scikit-learn. Run: pip install 'fsel-sql[sklearn]'"
    ) from error

from fsel_sql.estimators.classifier import TextClassifier
from fsel_sql.estimators.selector import TermSelector

__all__ = ["TermSelector", "TextClassifier"]
