"""The public API is typed and documented, and a wrong argument is a UsageError."""

import inspect
import pydoc
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from conftest import FOUR_DOCUMENTS, to_tuples

import fsel_sql
from fsel_sql.db import sql_files


@pytest.fixture
def corpus(create_corpus):
    return create_corpus(FOUR_DOCUMENTS)


@pytest.mark.parametrize("handle", [fsel_sql.Corpus, fsel_sql.Model])
def test_every_parameter_is_explicit_annotated_and_documented(handle):
    for name, method in inspect.getmembers(handle, inspect.isfunction):
        if name.startswith("_"):
            continue
        signature = inspect.signature(method)
        for parameter in list(signature.parameters.values())[1:]:
            assert parameter.kind is not parameter.VAR_KEYWORD, name
            assert parameter.annotation is not parameter.empty, name
            assert f"\n    {parameter.name}: " in method.__doc__, name
        assert ("Returns:" in method.__doc__) == (signature.return_annotation is not None), name


def test_connect_is_discoverable():
    assert "connect" in dir(fsel_sql)
    assert "read_only: Open it" in pydoc.plain(pydoc.render_doc(fsel_sql))
    assert Path(fsel_sql.__file__).with_name("py.typed").exists()


def test_numpy_scalars_are_accepted(corpus):
    assert corpus.top_terms(k=np.int64(1), n=np.int32(1)) == corpus.top_terms(k=1)
    assert corpus.top_terms(exclude=np.array(["crash"])) == corpus.top_terms(exclude="crash")
    model = corpus.train("nb", k=np.int64(3), alpha=np.float32(0.5))
    assert len(model.predict(["refund"], top=np.int64(2))) == 2


def test_predict_reads_generators_and_arrow_columns(corpus):
    model = corpus.train("nb")
    assert to_tuples(model.predict(row for row in FOUR_DOCUMENTS), "id", "class") == [
        (row["id"], row["label"]) for row in FOUR_DOCUMENTS
    ]
    for source in (iter(["crash"]), pa.array(["crash"]), pa.chunked_array([["crash"]])):
        assert model.predict(source)["class"].to_pylist() == ["tech"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.model().predict(["x"], min_confidnce=0.9), "min_confidnce.*min_confidence"),
        (lambda c: c.model().predict(["x"], top="two"), "top must be a whole number"),
        (lambda c: c.model().explain(["x"]), "text must be a string"),
        (lambda c: c.model(3), "name must be a string"),
        (lambda c: c.train(name=3), "name must be a string"),
        (lambda c: c.train(exclude=3), "exclude must be a string or a list"),
        (lambda c: c.top_terms(metric=["ig"]), "metric must be a string"),
        (lambda c: c.sweep(k=[1, "x"]), "k must be a whole number"),
        (lambda c: c.sweep(folds="five"), "folds must be"),
        (lambda c: c.tune(seconds="long"), "seconds must be a number"),
        (lambda c: c.relabel(["1"]), "labels must be a mapping"),
        (lambda c: c.remove(None), "ids must be"),
        (lambda c: c.report(3), "path must be a string or a path"),
        (lambda c: c.concordance(), "term"),
        (lambda c: c.add_metric("mine", 3), "sql_expression must be a string"),
        (lambda c: c.load(FOUR_DOCUMENTS, label_separator=3), "label_separator must be"),
        (lambda c: fsel_sql.connect(3), "path must be"),
    ],
)
def test_wrong_argument_is_a_usage_error(corpus, call, message):
    corpus.train("nb")
    with pytest.raises(fsel_sql.UsageError, match=message):
        call(corpus)


@pytest.mark.parametrize("missing", [float("nan"), np.nan, pd.NA, pd.NaT, [np.nan]], ids=repr)
def test_relabel_treats_missing_values_as_no_label(corpus, missing):
    corpus.relabel({"1": missing})
    assert to_tuples(corpus.sql("SELECT class, docs FROM classes")) == [("billing", 1), ("tech", 2)]


def test_equal_numbers_are_one_sweep_cell(corpus):
    for cost in (1, 1.0):
        corpus.sweep(c=cost, folds=2)
    assert len(corpus.sql("SELECT DISTINCT cell FROM sweeps")) == 1


@pytest.mark.parametrize("statement", ["FROM no_such_table", "SELECT regexp_matches('a', '(')"])
@pytest.mark.parametrize("method", ["report", "publish"])
def test_failure_of_our_own_statement_is_an_internal_error(
    corpus, monkeypatch, tmp_path, method, statement
):
    corpus.train("nb")
    read = sql_files.read
    monkeypatch.setattr(
        sql_files, "read", lambda name: statement if "assign_folds" in name else read(name)
    )
    with pytest.raises(fsel_sql.InternalError):
        getattr(corpus, method)(tmp_path / "output")


def test_failure_of_user_sql_is_a_usage_error(corpus):
    for call in (
        lambda: corpus.sql("FROM no_such_table"),
        lambda: corpus.scores(source="no_such_table"),
        lambda: corpus.scores(where="no_such_table = 1"),
    ):
        with pytest.raises(fsel_sql.UsageError, match="no_such_table"):
            call()


def test_query_without_statements_returns_no_rows(corpus):
    assert len(corpus.sql("-- nothing")) == 0


def test_call_on_a_closed_corpus_is_a_usage_error(corpus):
    corpus.close()
    with pytest.raises(fsel_sql.UsageError, match="closed"):
        corpus.scores()
