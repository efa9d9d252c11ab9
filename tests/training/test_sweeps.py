"""Sweeps and tuning."""

import logging
import statistics
import threading

import pytest
from conftest import to_tuples
from reference_models import Reference, generate_rows, get_column
from sklearn.metrics import accuracy_score, f1_score

import fsel_sql
from fsel_sql.evaluation import cross_validation
from fsel_sql.training import sweeping

TRAINING_ROWS, TEST_ROWS = generate_rows(1), generate_rows(2, split="test")
NB_GRID = {"classifier": "nb", "metric": "chi2", "k": range(5, 35), "test": True}


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS + TEST_ROWS)
        yield corpus


def compute_reference_metrics(classifier, k, n=1, **settings):
    reference, actual = Reference(TRAINING_ROWS, k, n), get_column(TEST_ROWS, "label")
    predicted = reference.select_classes(
        reference.compute_scores(classifier, get_column(TEST_ROWS, "text"), **settings)
    )
    metric_values = accuracy_score(actual, predicted), f1_score(actual, predicted, average="macro")
    return pytest.approx(metric_values)


def test_holdout_cells_match_reference(corpus):
    grid = {"classifier": ["acs", "knn", "nb"], "k": [10, 40], "n": [1, 2], "neighbours": [3, 9]}
    cells = corpus.sweep(metric="chi2", test=True, **grid).to_pylist()
    assert len(cells) == (1 + 2 + 1) * 2 * 2  # `neighbours` applies only to knn
    for cell in cells:
        settings = {name: cell[name] for name in grid if cell[name] is not None}
        assert (cell["accuracy"], cell["macro_f1"]) == compute_reference_metrics(**settings)
    f1 = [round(cell["macro_f1"], 6) for cell in cells]
    assert f1 == sorted(f1, reverse=True)


def test_holdout_cells_match_separate_models(corpus):
    grid = {"metric": ["ig", "bns"], "weighting": ["tfidf", "supervised"]}
    cells = corpus.sweep(classifier="svm", k=20, test=True, **grid).to_pylist()
    assert len(cells) == 4
    for cell in cells:
        evaluation = corpus.train("svm", k=20, **{name: cell[name] for name in grid}).evaluate()
        for metric_name in ("accuracy", "micro_f1", "macro_f1"):
            assert cell[metric_name] == pytest.approx(getattr(evaluation, metric_name))


def test_cross_validated_cells_match_separate_models(corpus):
    grid = {"classifier": ["svm", "knn"], "k": [10, 40]}
    cells = corpus.sweep(weighting="supervised", folds=4, seed=3, **grid).to_pylist()
    assert len(cells) == 4
    for cell in cells[0], cells[-1]:
        model = corpus.train(cell["classifier"], k=cell["k"], weighting="supervised")
        model.calibrate(folds=4, seed=3)
        predictions = corpus.sql("FROM predictions WHERE method = 'cross-validation'").to_pydict()
        # The folds are equally large, so the mean of their accuracies is that of all documents.
        assert cell["accuracy"] == pytest.approx(
            accuracy_score(predictions["actual"], predictions["class"])
        )
        folds = corpus.sql("FROM sweeps WHERE cell = ? ORDER BY fold", [cell["cell"]]).to_pydict()
        assert folds["fold"] == [1, 2, 3, 4]
        assert cell["macro_f1"] == pytest.approx(statistics.mean(folds["macro_f1"]))
        assert cell["macro_f1_std"] == pytest.approx(statistics.stdev(folds["macro_f1"]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"k": []}, "combinations"), ({"folds": 1}, "folds"), ({"metric": ["ig", "nil"]}, "nil")],
)
def test_invalid_grid_stores_no_cells(corpus, settings, message):
    before = len(corpus.sql("FROM sweeps"))
    with pytest.raises(fsel_sql.UsageError, match=message):
        corpus.sweep(**settings)
    assert len(corpus.sql("FROM sweeps")) == before


def test_cells_are_recomputed_only_after_data_changes():
    query = "SELECT stale, count(*) FROM sweeps GROUP BY ALL ORDER BY ALL"
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS[:60])
        with pytest.raises(fsel_sql.UsageError, match="no test documents"):
            corpus.sweep(classifier="nb", test=True)
        assert corpus.sweep(classifier="nb", folds=2) == corpus.sweep(classifier="nb", folds=2)
        assert to_tuples(corpus.sql(query)) == [(False, 2)]
        corpus.load(TRAINING_ROWS[60:])
        corpus.sweep(classifier="nb", folds=2)
        assert to_tuples(corpus.sql(query)) == [(False, 2), (True, 2)]


def test_interrupted_sweep_preserves_completed_cells(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(sweeping, "BATCH_CELLS", 4)
    path, logger = tmp_path / "swept.duckdb", logging.getLogger("fsel_sql")
    with fsel_sql.connect(path) as corpus, fsel_sql.connect(path) as observer_corpus:

        def interrupt_after_commit(record):
            if observer_corpus.sql("FROM sweeps LIMIT 1"):
                raise KeyboardInterrupt

        corpus.load(TRAINING_ROWS + TEST_ROWS)
        caplog.set_level(logging.DEBUG, logger.name)  # the filter runs after each SQL step
        logger.addFilter(interrupt_after_commit)
        try:
            with pytest.raises(KeyboardInterrupt):
                corpus.sweep(**NB_GRID)
        finally:
            logger.removeFilter(interrupt_after_commit)

    with fsel_sql.connect(path) as corpus:
        assert 0 < len(corpus.sql("FROM sweeps")) < 30
        cells = corpus.sweep(**NB_GRID).to_pylist()
        assert len(cells) == len(corpus.sql("FROM sweeps")) == 30
    for cell in cells:
        assert (cell["accuracy"], cell["macro_f1"]) == compute_reference_metrics("nb", cell["k"])


def test_tune_selects_smallest_model_within_max_loss_and_ignores_test_labels():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS + TEST_ROWS)
        corpus.tune(seconds=600, max_loss=0.1, folds=2, name="tuned")
        assert set(corpus.sql("FROM sweeps")["method"].to_pylist()) == {"cross-validation"}
        query = "SELECT settings, avg(macro_f1), round(avg(terms)) FROM sweeps GROUP BY ALL"
        cells = to_tuples(corpus.sql(query))
        best_f1 = max(f1 for _, f1, _ in cells)
        candidates = [(terms, settings) for settings, f1, terms in cells if f1 >= best_f1 - 0.1]
        min_term_count = min(terms for terms, _ in candidates)
        assert min_term_count < max(terms for *_, terms in cells)
        ((selected_settings,),) = to_tuples(
            corpus.sql("SELECT settings FROM models WHERE model = 'tuned'")
        )
        assert (min_term_count, selected_settings) in candidates

        corpus.relabel(dict.fromkeys(get_column(TEST_ROWS, "id"), "sales"))
        corpus.tune(seconds=1e-9, folds=2)  # evaluates only the default settings
        query = "SELECT settings, fold, round(macro_f1, 9) FROM sweeps WHERE stale = ?"
        current_rows, stale_rows = (
            to_tuples(corpus.sql(query, [stale])) for stale in (False, True)
        )
        assert len(current_rows) == 2
        assert all(row in stale_rows for row in current_rows)


@pytest.mark.parametrize(("name", "value"), [("seconds", 0), ("max_loss", 5)])
def test_tune_rejects_invalid_limits(corpus, name, value):
    with pytest.raises(fsel_sql.UsageError, match=name):
        corpus.tune(**{name: value})


@pytest.mark.parametrize("in_main_thread", [True, False])
def test_error_in_either_fold_thread_aborts_sweep(in_main_thread, monkeypatch):
    def fit_or_fail(*arguments):
        if (threading.current_thread() is threading.main_thread()) == in_main_thread:
            raise MemoryError
        return fit(*arguments)

    fit = cross_validation.fit_models
    with fsel_sql.connect(threads=2) as corpus:
        corpus.load(TRAINING_ROWS)
        with monkeypatch.context() as patch:
            patch.setattr(cross_validation, "fit_models", fit_or_fail)
            with pytest.raises(MemoryError):
                corpus.sweep(classifier="nb")
        assert not corpus.sql("FROM sweeps")
        corpus.sweep(classifier="nb")
        assert sorted(corpus.sql("FROM sweeps")["fold"].to_pylist()) == [1, 2, 3, 4, 5]
