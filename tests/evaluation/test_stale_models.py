"""A stale model says so, and gives only figures that are true of it."""

import pytest
from command_line import run_fsel
from conftest import to_tuples
from reference_models import generate_rows, get_column

import fsel_sql

TRAINING_ROWS = generate_rows(1, signal=0.4)
TEST_ROWS = generate_rows(2, split="test", signal=0.4)


def rename_class(corpus, rows):
    corpus.relabel({row["id"]: "support" for row in rows if row["label"] == "tech"})


def test_handle_of_a_replaced_model_raises(create_corpus, tmp_path):
    corpus = create_corpus(TRAINING_ROWS, path := tmp_path / "corpus.duckdb")
    old_model = corpus.train("nb")
    corpus.train("nb", name="other").calibrate()
    assert old_model.evaluate().docs == len(TRAINING_ROWS)
    with fsel_sql.connect(path) as other_connection:
        other_connection.train("nb", k=5)
    for call in (old_model.evaluate, lambda: old_model.predict(["x"]), lambda: old_model.settings):
        with pytest.raises(fsel_sql.UsageError, match="replaced"):
            call()
    assert corpus.model().settings["k"] == 5


@pytest.mark.parametrize(
    "change",
    [
        lambda corpus: rename_class(corpus, TRAINING_ROWS),
        lambda corpus: corpus.relabel({TRAINING_ROWS[0]["id"]: None}),
        lambda corpus: corpus.remove(get_column(TRAINING_ROWS[:30], "id")),
    ],
    ids=["rename", "unlabel", "remove"],
)
def test_cross_validated_figures_stay_those_of_the_trained_model(create_corpus, change):
    corpus = create_corpus(TRAINING_ROWS)
    model, unevaluated = corpus.train("nb"), corpus.train("nb", name="unevaluated")
    before = model.evaluate()
    change(corpus)
    assert model.evaluate() == before
    assert to_tuples(corpus.sql("SELECT macro_f1, stale FROM model_quality")) == [
        (before.macro_f1, True)
    ]
    with pytest.raises(fsel_sql.UsageError, match=r"stale.*Train it again"):
        unevaluated.evaluate()


def test_test_labels_of_other_classes_give_no_figure(create_corpus):
    corpus = create_corpus(TRAINING_ROWS + TEST_ROWS)
    model = corpus.train("nb")
    before = model.evaluate()
    corpus.relabel({TRAINING_ROWS[0]["id"]: "sales"})  # a correction leaves the classes as they are
    assert model.evaluate() == before
    rename_class(corpus, TRAINING_ROWS + TEST_ROWS)
    assert not corpus.sql("FROM model_quality")
    with pytest.raises(fsel_sql.UsageError, match=r"stale.*Train it again"):
        model.evaluate()
    assert corpus.train("nb").evaluate().method == "test"


@pytest.mark.parametrize("setting", ["metric", "weight_metric"])
def test_redefined_metric_makes_its_models_stale(create_corpus, setting):
    corpus = create_corpus(TRAINING_ROWS)
    corpus.add_metric("mine", "A / (A + B)")
    model = corpus.train(k=20, **{setting: "mine"})
    corpus.train("nb", name="other")
    query = "SELECT model FROM models WHERE stale"
    corpus.add_metric("mine", "A / (A + B)", description="The same formula")
    assert not corpus.sql(query)
    corpus.add_metric("mine", "B")
    assert to_tuples(corpus.sql(query)) == [("default",)]
    with pytest.raises(fsel_sql.UsageError, match="redefined"):
        model.evaluate()


def test_every_command_that_uses_a_stale_model_says_so(create_corpus, tmp_path):
    with create_corpus(TRAINING_ROWS, path := tmp_path / "corpus.duckdb") as corpus:
        corpus.train("nb", calibrate=True)
    assert "stale" not in run_fsel("explain", path, "sales0").stderr
    run_fsel("relabel", path, f"{TRAINING_ROWS[0]['id']}=other")
    for name, *arguments in [
        ("predict", "-"),
        ("explain", "sales0"),
        ("similar", "sales0"),
        ("evaluate",),
        ("suspect-labels",),
        ("export", tmp_path / "export"),
        ("report", tmp_path / "report.html"),
        ("publish", tmp_path / "copy.duckdb"),
    ]:
        assert "stale" in run_fsel(name, path, *arguments, stdin="text\nsales0\n").stderr, name
