"""The rankings on arrays equal those of the macro, which tests/schema holds to a reference."""

import pytest
from reference_models import generate_rows

import fsel_sql
from fsel_sql.ranking import lists, scoring
from fsel_sql.schema.metrics import read_metric_properties


@pytest.fixture(scope="module", params=["one label", "several labels"])
def corpus(request):
    rows = generate_rows(3, {"a": 30, "b": 12, "c": 4, "d": 1}, signal=0.3)
    for index, row in enumerate(rows):
        row["text"] += " always" + " usually" * (row["label"] != "b") * (index % 3 + 1)
        row["label"] += ";e" * (request.param == "several labels" and index % 4 == 0)
    with fsel_sql.connect() as corpus:
        corpus.load(rows, label_separator=";")
        corpus.add_metric("lacking", "C / N_c + F / 1000")
        corpus.select_terms()  # the first selection is the macro's
        yield corpus


def assert_equals_macro(corpus, **arguments):
    expected = corpus._store.call_macro("select_terms", **arguments)
    actual = corpus.select_terms(**arguments)
    assert actual.schema.types == expected.schema.types
    assert actual.drop_columns("score").to_pylist() == expected.drop_columns("score").to_pylist()
    assert actual["score"].to_pylist() == pytest.approx(expected["score"].to_pylist(), rel=1e-9)


@pytest.mark.parametrize("offset", range(len(lists.POLICIES)))
def test_selections_equal_the_macro(corpus, offset):
    for index, (metric, properties) in enumerate(read_metric_properties(corpus._store).items()):
        assert_equals_macro(
            corpus,
            metric=metric,
            policy=lists.POLICIES[(index + offset) % len(lists.POLICIES)],
            n=1 + index % 3,
            k=(7, 1000)[offset % 2],
            basis="tf" if offset == 2 and not properties["without_basis"] else "df",
        )


def test_batch_sizes_do_not_change_a_selection(corpus, monkeypatch):
    monkeypatch.setattr(scoring, "MAX_ABSENT_CELLS", 20)
    monkeypatch.setattr(lists, "MAX_MATRIX_CELLS", 20)
    for metric in ("lacking", "chi2", "ig"):
        assert_equals_macro(corpus, metric=metric)


def test_threshold_above_every_frequency_selects_nothing(corpus):
    for policy in lists.POLICIES:
        assert not corpus.select_terms(n=20, policy=policy)


def test_selection_follows_a_write_through_another_connection(create_corpus, tmp_path):
    rows = [{"text": "refund", "label": "billing"}, {"text": "crash", "label": "tech"}]
    corpus = create_corpus(rows, path := tmp_path / "corpus.duckdb")
    for _ in range(2):
        assert corpus.select_terms()["term"].to_pylist() == ["crash", "refund"]
    with fsel_sql.connect(path) as writer:
        writer.load([{"text": "invoice refund", "label": "billing"}])
    for _ in range(2):
        assert corpus.select_terms()["term"].to_pylist() == ["refund", "crash", "invoice"]
