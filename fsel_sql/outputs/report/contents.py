"""Collect the page's data. Each part has a quota, so its size does not grow with the corpus."""

from typing import Any

import pyarrow as pa

from fsel_sql.db.sql_files import SqlText
from fsel_sql.evaluation.saved_models import EvaluationResult
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.report import contributions, examples, terms
from fsel_sql.outputs.report.drift import collect_drift
from fsel_sql.outputs.report.precision_coverage import collect_precision_coverage
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.outputs.report.sweeps import render_sweep_charts
from fsel_sql.outputs.report.vocabulary import Vocabulary
from fsel_sql.storage.store import Store

METRICS = ("chi2", "ig", "log_odds_z", "bns", "mi", "ctfidf")
THRESHOLDS = (1, 2, 3, 5)
MAX_CLASS_COUNT = 200
MAX_CONFUSION_CELL_COUNT = 50_000
MAX_SWEEP_ROW_COUNT = 6
MAX_FEATURE_SPACE_ROW_COUNT = 6
MAX_PASSAGE_COUNT = 100
KEYWORDS_VIEW = SqlText("main.keywords")


def collect_contents(
    store: Store,
    model: ModelMetadata | None,
    evaluation: EvaluationResult | None,
    keywords: pa.Table | None,
    scale: float,
) -> tuple[dict[str, Any], Vocabulary]:
    """Return the page's data, with every quota multiplied by `scale`, and the terms to search."""
    # Stored predictions are shown only if they are a valid evaluation of the model.
    evaluated_name = model.name if model and evaluation else None
    max_class_count = int(MAX_CLASS_COUNT * scale)
    classes = run_step(store, "read_classes", model=evaluated_name, max_count=max_class_count)
    metric_names = list(dict.fromkeys([*METRICS, (model and model.config.metric) or METRICS[0]]))
    metrics = run_step(store, "read_metrics", names=metric_names)
    thresholds = sorted({*THRESHOLDS, model.config.n if model else 1})

    keyword_source = KEYWORDS_VIEW if keywords is None else keywords
    keywords = run_step(store, "read_keywords", keywords=keyword_source, classes=classes)
    ranks = terms.rank_terms(store, classes, metrics, thresholds, scale)
    plotted_ids = terms.select_plotted_terms(store, ranks, keywords, scale)
    vocabulary = Vocabulary.read(store, plotted_ids, classes, thresholds)
    plotted_terms = vocabulary.plotted_terms

    cells = run_step(
        store,
        "compute_confusion_cells",
        classes=classes,
        model=evaluated_name,
        max_count=int(MAX_CONFUSION_CELL_COUNT * scale),
    )
    is_cross_validated = evaluation is not None and evaluation.method == "cross-validation"
    selected_examples = examples.select_examples(store, model, cells, is_cross_validated, scale)
    deciding_terms = contributions.find_deciding_terms(store, model, selected_examples)
    patterns = terms.build_patterns(store, plotted_terms, keywords, deciding_terms)
    sweep_cells = run_step(store, "read_sweeps")
    tables = {
        "classes": classes,
        "metrics": metrics,
        "keywords": keywords,
        "rankings": run_step(
            store,
            "read_rankings",
            ranks=ranks,
            plotted_terms=plotted_terms,
            list_length=terms.LIST_LENGTH,
        ),
        "patterns": patterns,
        "quotations": terms.extract_quotations(
            store, classes, ranks, keywords, plotted_terms, patterns, scale
        ),
        "feature_space": store.call_macro("feature_space")[:MAX_FEATURE_SPACE_ROW_COUNT],
        "boilerplate": run_step(store, "read_boilerplate", max_count=MAX_PASSAGE_COUNT),
        "confusion_cells": cells.drop_columns("example_docs"),
        "confused_classes": run_step(
            store, "read_confused_classes", classes=classes, cells=cells, examples=selected_examples
        ),
        "examples": examples.read_examples(
            store, selected_examples, deciding_terms, patterns, scale
        ),
        "sweeps": sweep_cells[:MAX_SWEEP_ROW_COUNT],
    }
    (corpus,) = run_step(store, "read_corpus").to_pylist()
    rules = store.settings.rules
    data = {
        "title": store.path.stem if store.path else "Corpus",
        "database": store.path and store.path.name,
        "corpus": corpus,
        "model": model and _describe_model(model),
        "quality": evaluation
        and {
            "summary": str(evaluation),
            "method": evaluation.method,
            "macro_f1": evaluation.macro_f1,
        },
        "is_refitted": contributions.can_refit_folds(store, model),
        "thresholds": thresholds,
        "character_variants": dict(zip(rules.variants, rules.canonical_forms, strict=True)),
        "drift": collect_drift(store) if corpus["has_text"] else None,
        "plotted_terms": vocabulary.build_plotted_block(),
        "precision_coverage": collect_precision_coverage(store, evaluated_name, classes),
        "sweep_charts": render_sweep_charts(store, sweep_cells, model) if sweep_cells else None,
        "tables": {name: table.to_pydict() for name, table in tables.items()},
    }
    return data, vocabulary


def _describe_model(model: ModelMetadata) -> dict[str, Any]:
    config = model.config
    if config.has_features:
        inputs = "word and character n-grams"
    elif config.selector == "filter":
        inputs = f"terms by {config.metric}, n = {config.n}"
    else:
        inputs = f"terms by {config.selector}"
    return {
        "name": model.name,
        "classifier": config.classifier,
        "inputs": f"{model.term_count:,} {inputs}",
        "is_linear": not model.max_neighbors,
        "multi_label": model.is_multi_label,
        "calibrated": model.is_calibrated,
        "stale": model.is_stale,
    }
