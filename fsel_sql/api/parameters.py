"""The descriptions of parameters that several methods share.

A method's own parameters are described in its docstring. Docstrings and the options of the `fsel`
command are completed from both.
"""

import inspect
import re
import textwrap
from annotationlib import Format
from collections.abc import Callable
from functools import cache
from typing import Any

ARGUMENTS_SECTION = re.compile(r"\n\nArgs:\n((?:    .*(?:\n|\Z))+)")
SHARED_DESCRIPTIONS = {
    "threads": "How many cores to use; all by default.",
    "memory_limit": "Such as 2GB. What does not fit spills to disk.",
    # Reading a source
    "text": "The text column; several are joined.",
    "id": "The id column; '' to use none.",
    "label": "The label column; several hold several labels, or 0/1 indicators.",
    "split": "The column that says train or test; '' to use none.",
    "label_separator": "What stands between several labels in one cell.",
    "encoding": "The file's encoding, if it is detected wrongly.",
    "header": "Whether the first row names the columns (else column1, column2, ...).",
    "separator": "What stands between a file's cells.",
    "sheet": "The workbook's sheet.",
    "table": "The table to read, in a DuckDB source.",
    "query": "The query to read, in a DuckDB source.",
    "format": "The source's format, if its name does not say.",
    # Tokens
    "tokenizer": "words (default), jieba or chars.",
    "ngrams": "The shortest and longest n-gram, such as 1,2.",
    "stop_words": "Languages, such as english or english,chinese; or a file of words.",
    "stem": "Stem the words of this language, such as english.",
    "user_dict": "A file of Chinese words to keep whole.",
    "html": "The texts are HTML: keep what is visible.",
    # Scoring and selection
    "metric": "The scoring metric; the metrics view lists them.",
    "k": "How many terms.",
    "n": "A term is present in a document that holds it at least this often.",
    "basis": "Count documents (df) or occurrences (tf).",
    "policy": "How a term's class scores become one: max, sum, mean, weighted or round_robin.",
    "min_df": "Leave out terms present in fewer documents.",
    "exclude": "Terms to leave out.",
    "min_difference": "Leave out terms whose rates in the classes differ by less.",
    "share": "Select this share of the vocabulary, from 0 to 1.",
    "fdr": "Select the terms within this false discovery rate (chi2 and g2).",
    "source": "Score this relation of (term, class, doc, tf) instead of the corpus.",
    "where": "Use only the documents that meet this SQL condition on the documents view.",
    "spelled": "Show each stem by its commonest spelling.",
    # Training
    "classifier": "svm, logistic, acs, centroid, nb, complement_nb, knn or knn_dynamic.",
    "features": "auto adds word and character n-grams where they help; terms never does.",
    "selector": "How terms are selected: filter (the metric's ranking), rfe or cmim.",
    "weighting": "tfidf, log_tfidf, supervised or per_class.",
    "weight_metric": "The metric behind the supervised weighting (odds_ratio).",
    "weight_power": "The exponent of that metric's scores (1).",
    "c": "svm and logistic: the cost of a misclassification (1).",
    "balanced": "svm and logistic: give small classes more weight (on).",
    "alpha": "Naive Bayes: the smoothing (1).",
    "neighbours": "knn: how many neighbours vote (30).",
    "vote": "knn: sum the cosines (default) or count the neighbours.",
    "name": "The model's name.",
    "calibrate": "Also cross-validate, which gives predictions a confidence.",
    "folds": "The number of folds.",
    "seed": "The seed that assigns documents to folds.",
    # Prediction
    "top": "How many of the best classes to give.",
    "min_confidence": "Abstain below this confidence, from 0 to 1, and on novel texts.",
    "min_precision": "Abstain so that this share of the answers is right, and on novel texts.",
    "keep": "Source columns to return with the predictions; True (in the command, *) for all.",
}


@cache
def get_signature(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


def describe_parameters(function: Callable[..., Any]) -> dict[str, str]:
    """Return each parameter's description. One that has none is a KeyError."""
    section = ARGUMENTS_SECTION.search(function.__doc__ or "")
    entries = re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", section[1] if section else "", re.M)
    descriptions = SHARED_DESCRIPTIONS | {name: " ".join(text.split()) for name, text in entries}
    names = (name for name in get_signature(function).parameters if name != "self")
    return {name: descriptions[name] for name in names}


def complete_docstring[Function: Callable[..., Any]](function: Function) -> Function:
    """Make the docstring's Args section list every parameter."""
    if function.__doc__ and (descriptions := describe_parameters(function)):
        lines = "".join(f"{name}: {text}\n" for name, text in descriptions.items())
        summary, keyword, rest = ARGUMENTS_SECTION.sub("\n", function.__doc__).partition(
            "\nReturns:"
        )
        function.__doc__ = (
            f"{summary.rstrip()}\n\nArgs:\n{textwrap.indent(lines, '    ')}{keyword}{rest}"
        )
    return function
